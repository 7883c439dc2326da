#pragma once

#include <cstdint>

namespace pds {

/// A frame of a saturation, numbered in the order of opening.
enum class FrameId : std::uint32_t {};

/// The source's frame: the only one whose stack is empty.
inline constexpr FrameId outermost{0};
inline constexpr FrameId no_frame{~0U};

}  // namespace pds
