// Runs a page of the HTML player in headless Chromium: `chromium` on PATH, or $CHROMIUM.
#pragma once

#include <string>
#include <string_view>

namespace pds::test {

/// Opens `html` and runs `script` in it as the body of an async function. Gives what that returns,
/// as text, or "error: …" if it or the page throws. Timers run on a virtual clock, so waiting is
/// instant. The script has these helpers:
///
///     $(selector)  $$(selector)  text(selector)  press("ArrowRight")  slide(frame)  await wait(ms)
///
/// The player's ids are player-stage, -caption, -count, -play, -step, -back, -slider and -speed.
std::string run_in_browser(std::string_view html, std::string_view script);

}  // namespace pds::test
