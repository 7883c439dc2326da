// The HTML player, in a browser.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "draw/player/player.hpp"
#include "draw/view/maze_page.hpp"
#include "drivers/browser.hpp"
#include "mazegen/film.hpp"
#include "pds/draw.hpp"
#include "pds/maze/io.hpp"

namespace pds::player {
namespace {

using test::run_in_browser;

/// Two pictures, the first with two frames of changes.
std::string four_frames() {
    Page page{"title", 10};
    page.add_picture("one", R"(<?xml version="1.0"?><svg><text id="t">a</text></svg>)");
    page.add_frame(
        "two", std::vector<Change>{{"t", "", "b"}, {"t", "fill", "blue"}, {"t", "fill", "red"}});
    page.add_frame("three", std::vector<Change>{{"t", "", "c"}});
    page.add_picture("four", R"(<pre id="t">d</pre>)");
    return page.html();
}

TEST(Player, StepsAndSeeksInBothDirections) {
    EXPECT_EQ(run_in_browser(four_frames(), R"(
        const actions = [() => press("ArrowLeft"), () => press("ArrowRight"), () => $("#player-step").click(),
                         () => press("End"), () => press("ArrowRight"), () => $("#player-back").click(),
                         () => slide(1), () => press("Home")];
        return actions.map(act => {
            act();
            return [text("#player-caption"), text("#t"), $("#t").getAttribute("fill")].join(" ");
        }).join(",");)"),
              "one a ,two b red,three c red,four d ,four d ,three c red,two b red,one a ");
}

TEST(Player, PlaysPausesAndStopsAtTheEnd) {
    EXPECT_EQ(run_in_browser(four_frames(), R"(
        const seen = [];
        const note = async ms => { await wait(ms); seen.push(text("#player-count") + " " + text("#player-play")); };
        await note(500);
        $("#player-play").click();
        await note(150);
        press(" ");
        await note(500);
        press(" ");
        await note(5000);
        return seen;)"),
              "1 / 4 Play,2 / 4 Pause,2 / 4 Play,4 / 4 Play");
}

TEST(Player, KeepsTextAsText) {
    const std::string odd = R"(</script></template></i><b id="bold">"&amp;' {{frames}} \ α)";
    Page page{odd};
    page.add_picture(odd, "<pre id='t'>" + escape(odd) + "</pre>");
    page.add_frame(odd, std::vector<Change>{{"t", "", odd + odd}});
    EXPECT_EQ(run_in_browser(page.html(), R"(
        const before = [document.title, text("h1"), text("#player-caption"), text("#t")];
        press("End");
        return before.join("") + text("#t") + $$("b").length;)"),
              odd + odd + odd + odd + odd + odd + "0");
}

TEST(Player, ShowsACarvingAndTheStackOfBoxes) {
    const maze::mazegen::Film film = maze::mazegen::make_film(
        {.size = {14, 12}, .boxes = 2, .depth = 3}, maze::Traversal::depth_first);
    EXPECT_EQ(run_in_browser(to_html(film), R"(
        const fills = () => new Set($$("path[id]").map(spot => spot.getAttribute("fill"))).size;
        const seen = new Set([fills()]);
        while (text("#status0") !== "won") {
            press("ArrowRight");
            seen.add(text("#player-caption").split(/[ :]/)[0]);
            if (/^depth 3: [AB] › [AB] › [AB]$/.test(text("#status0"))) seen.add("three deep");
        }
        const players = $$("path[fill='#0072b2']").length;
        press("Home");
        return [...seen, players, fills()];)"),
              "2,Carving,Searching,three deep,The,1,2");
}

TEST(Player, RestsAtTheEndOfAScene) {
    Page page{"title", 100};
    page.add_picture("one", "");
    page.add_frame("two", {});
    page.rest();
    for (int frame = 0; frame < 5; ++frame) page.add_frame("later", {});
    EXPECT_EQ(run_in_browser(page.html(), R"(
        press(" ");
        await wait(1000);
        const seen = text("#player-caption") + location.hash;
        await wait(1000);
        return seen + text("#player-caption") + location.hash;)"),
              "two#2later#7");
}

TEST(Player, NotesTheFrameInTheAddressAndLeavesSpaceToAButton) {
    EXPECT_EQ(run_in_browser(four_frames(), R"(
        press("ArrowRight");
        press("ArrowRight");
        const space = new KeyboardEvent("keydown", {key: " ", bubbles: true, cancelable: true});
        return [location.hash, $("#player-step").dispatchEvent(space), text("#player-play")];)"),
              "#3,true,Play");
}

TEST(Film, SearchesOnThroughTheBoxes) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        for (const auto how : {maze::Traversal::depth_first, maze::Traversal::breadth_first}) {
            const auto film =
                maze::mazegen::make_film({.size = {20, 16}, .boxes = 2, .seed = seed}, how);
            const std::vector<view::Shot>& shots = film.scenes.at(1).shots;
            EXPECT_GT(shots.size(), 60);
            EXPECT_TRUE(std::ranges::any_of(
                shots, [](const view::Shot& shot) { return shot.status.starts_with("depth"); }));
        }
    }
}

TEST(Player, StaysLegibleOnADarkPhone) {
    const maze::TileMaze maze = maze::read_tiles(Source::open(EXAMPLES "/carved-hard.maze"));
    const maze::Game game{maze};
    const std::string path(120, 'x');
    const std::vector<maze::Board> boards{{path, &game}, {path, &game}};
    EXPECT_EQ(run_in_browser(view::page_of_keys(path, boards, {}), R"(
        const copy = document.documentElement.cloneNode(true);
        Array.from(copy.querySelectorAll("script")).pop().remove();
        const phone = document.createElement("iframe");
        phone.style = "position: fixed; width: 390px; height: 840px; border: 0; color-scheme: dark";
        phone.srcdoc = "<!DOCTYPE html>" + copy.outerHTML;
        await new Promise(loaded => { phone.onload = loaded; document.body.append(phone); });
        const all = selector => Array.from(phone.contentDocument.querySelectorAll(selector));
        const [upper, lower] = all("figure").map(figure => figure.getBoundingClientRect());
        const sizes = all("text").map(label => label.getAttribute("font-size") * label.getScreenCTM().a);
        return [all("html")[0].scrollWidth, upper.bottom <= lower.top, Math.round(Math.min(...sizes)),
                all("figure > div").every(pane => pane.scrollWidth > pane.clientWidth),
                all("figcaption, h1").every(line => line.scrollWidth <= line.clientWidth),
                phone.contentWindow.getComputedStyle(all("body")[0]).color];)"),
              "390,true,9,true,true,rgb(255, 255, 255)");
}

TEST(Player, ShowsTwoMazesOnOneKeyboard) {
    const maze::TileMaze first = maze::read_tiles(Source::open(EXAMPLES "/first.maze"));
    const maze::TileMaze second = maze::read_tiles(Source::open(EXAMPLES "/second.maze"));
    const maze::Game left{first};
    const maze::Game right{second};
    const std::vector<maze::Board> boards{{"<left>", &left}, {"right", &right}};
    const maze::Keys keys = maze::read_keys(Source{"keys", "SSWWNWWWNNWNEEEEEEEENN"});
    EXPECT_EQ(run_in_browser(draw::film(boards, keys), R"(
        const [left, right] = $$("figure").map(figure => figure.getBoundingClientRect());
        const seen = [text("figcaption"), left.right <= right.left && left.top === right.top];
        for (const frame of [0, 21, 22, 5]) {
            slide(frame);
            const players = $$("path[fill='#0072b2']").length;
            seen.push([text("#player-caption"), text("#status0"), text("#status1"), players].join("|"));
        }
        return seen;)"),
              "<left>,true,The start|top level|top level|2,Key 21 of 22: N|won|top level|2,"
              "Key 22 of 22: N|won|won|2,Key 5 of 22: N|top level|depth 1: A|2");
}

}  // namespace
}  // namespace pds::player
