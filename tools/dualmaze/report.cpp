#include "dualmaze/report.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "common/console.hpp"
#include "common/messages.hpp"
#include "report/parts.hpp"
#include "text/messages.hpp"
#include "text/utf8.hpp"

namespace pds::maze::dualmaze {
namespace {

using cli::Colour;
using text::counted;
using text::JsonWriter;

constexpr std::array<std::string_view, 3> result_names{"solved", "impossible", "unknown"};
constexpr std::array<Colour, 3> result_colours{Colour::green, Colour::red, Colour::yellow};

std::string endings_as_text(const Playback& playback, std::span<const Board> boards) {
    std::string text;
    for (std::size_t board = 0; board < boards.size(); ++board) {
        const auto& [position, keys_used] = playback.endings[board];
        text += text::visible(boards[board].name) + ": ";
        if (!position.won)
            text += "not won, ends on " + describe(position, boards[board].game->maze()) + "\n";
        else
            text +=
                keys_used == 0 ? "won at the start\n" : fmt::format("won by key {}\n", keys_used);
    }
    return text;
}

void add_keys(JsonWriter& json, const Keys& keys, const Playback& playback,
              std::span<const Board> boards) {
    json.key("keys").string(spell(keys)).key("length").string(std::to_string(keys.size()));
    json.key("mazes").begin_array();
    for (std::size_t board = 0; board < boards.size(); ++board) {
        const auto& [position, keys_used] = playback.endings[board];
        json.begin_object().key("file").string(boards[board].name);
        if (position.won)
            json.key("won_by").string(std::to_string(keys_used));
        else
            json.key("ends_on").string(describe(position, boards[board].game->maze()));
        json.end_object();
    }
    json.end_array();
}

/// For "unknown", it goes on to say what has been ruled out.
std::string full_reason(const PairAnswer& answer) {
    std::string text = answer.reason;
    if (answer.verdict != Verdict::unknown) return text;
    if (answer.lower_bound > 0)
        text += "; no solution has fewer than " + counted(answer.lower_bound, "key");
    if (answer.keys)
        text += fmt::format("; the best found has {}", answer.keys->size());
    else if (answer.depth_passed)
        text += fmt::format("; no abstraction to depth {} rules one out", *answer.depth_passed);
    return text;
}

/// One line: an object with what `add_members` adds, and the warnings.
std::string json_line(const std::function<void(JsonWriter&)>& add_members) {
    std::string line;
    text::Output out{string_sink(line)};
    JsonWriter json{out};
    add_members(json.begin_object());
    report::write_warnings(json, cli::take_warnings());
    json.end_object().end_line();
    out.flush();
    return line;
}

void add_answer(JsonWriter& json, const PairAnswer& answer, std::span<const Board> boards,
                Finish finish) {
    json.key("result").string(result_names[index(answer.verdict)]);
    if (answer.keys) add_keys(json, *answer.keys, replay(boards, *answer.keys, finish), boards);
    if (answer.proof)
        json.key("proof").string(to_string(*answer.proof));
    else
        json.key("lower_bound").string(std::to_string(answer.lower_bound));
    if (!answer.reason.empty()) json.key("reason").string(full_reason(answer));
}

std::string painted(Verdict verdict) {
    return cli::paint(result_names[index(verdict)], result_colours[index(verdict)]);
}

/// The kind of proof or of limit; empty for a solution.
std::string cause_of(const PairAnswer& answer) {
    if (answer.proof) return std::string{to_string(*answer.proof)};
    return answer.verdict == Verdict::unknown ? answer.reason : "";
}

std::string as_text(const PairAnswer& answer, std::span<const Board> boards, Finish finish) {
    std::string text = painted(answer.verdict);
    if (!answer.reason.empty()) text += ": " + text::visible(full_reason(answer)) + "\n";
    if (!answer.keys) return text;
    const Keys& keys = *answer.keys;
    if (answer.verdict == Verdict::reachable) {
        text += fmt::format(" in {}{}\n", counted(keys.size(), "key"),
                            keys.size() == answer.lower_bound ? ", the fewest possible" : "");
    }
    return text + spell(keys) + "\n" + endings_as_text(replay(boards, keys, finish), boards);
}

}  // namespace

std::string report(const PairAnswer& answer, std::span<const Board> boards, Finish finish,
                   Notation notation) {
    if (notation == Notation::text) return as_text(answer, boards, finish);
    return json_line([&](JsonWriter& json) { add_answer(json, answer, boards, finish); });
}

std::string report_keys(const Keys& keys, std::span<const Board> boards, Finish finish,
                        Notation notation) {
    const Playback playback = replay(boards, keys, finish);
    const std::string_view result = playback.solved ? "solved" : "unsolved";
    const bool out_of_step = !playback.solved && replay(boards, keys, Finish::own_time).solved;
    const std::string reason = "the mazes are won by different keys";
    if (notation == Notation::text) {
        return fmt::format("{}{}\n{}",
                           cli::paint(result, playback.solved ? Colour::green : Colour::red),
                           out_of_step ? ": " + reason : "", endings_as_text(playback, boards));
    }
    return json_line([&](JsonWriter& json) {
        add_keys(json.key("result").string(result), keys, playback, boards);
        if (out_of_step) json.key("reason").string(reason);
    });
}

cli::Exit exit_for(Verdict verdict) {
    constexpr std::array<cli::Exit, 3> exits{cli::Exit::yes, cli::Exit::no, cli::Exit::unknown};
    return exits[index(verdict)];
}

std::string survey_line(const PairAnswer& answer, std::span<const Board, 2> boards, Finish finish,
                        Notation notation) {
    if (notation == Notation::json) {
        return json_line([&](JsonWriter& json) {
            json.key("files").begin_array();
            json.string(boards[0].name).string(boards[1].name).end_array();
            add_answer(json, answer, boards, finish);
        });
    }
    std::string detail = cause_of(answer);
    if (detail.empty())
        detail = answer.keys ? counted(answer.keys->size(), "key") : "past the limit of keys";
    return fmt::format("{}\t{}\t{}\t{}\n", text::visible(boards[0].name),
                       text::visible(boards[1].name), painted(answer.verdict), detail);
}

void Tally::add(const PairAnswer& answer) {
    ++counts_[index(answer.verdict)][cause_of(answer)];
}

std::string Tally::summary() const {
    std::size_t pairs = 0;
    std::string lines;
    for (std::size_t verdict = 0; verdict < counts_.size(); ++verdict) {
        std::size_t total = 0;
        std::string causes;
        for (const auto& [cause, count] : counts_[verdict]) {
            total += count;
            if (!cause.empty())
                causes += fmt::format("{} {} {}", causes.empty() ? ":" : ",", cause, count);
        }
        lines += fmt::format("  {} {}{}\n", total, result_names[verdict], causes);
        pairs += total;
    }
    return counted(pairs, "pair") + "\n" + lines;
}

std::string describe_bounds(const PairAnswer& answer) {
    if (!answer.keys) return "at least " + counted(answer.lower_bound, "key");
    return fmt::format("{} to {}", answer.lower_bound, counted(answer.keys->size(), "key"));
}

}  // namespace pds::maze::dualmaze
