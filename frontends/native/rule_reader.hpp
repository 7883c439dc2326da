// The rules of `.pds`:
//
//     rule = name side ("-->" | "<-->") name side [label] [weight] [location]
//     side = "<" {name} ["*"] ">"
//     weight = "weight" integer {"," integer}
//     location = "at" text, which may also come before the weight
//
// They are nearly all of a large file, so this loop is written by hand where the rest is a grammar.
// It scans no byte twice and counts lines as it goes. Looking up names is most of the cost, and on
// a large system each lookup misses the cache. So a name's slot is prefetched when it is scanned,
// and rules are added a batch at a time.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "native/lexer.hpp"
#include "native/set_names.hpp"
#include "pds/problem.hpp"
#include "text/keys.hpp"
#include "text/messages.hpp"
#include "text/weights.hpp"

namespace pds::native {

/// Whether a weight reads as one number with commas between its thousands.
bool is_grouped_number(std::string_view weight);

class RuleReader {
public:
    /// `labels` is how a label ends in a Moped file.
    RuleReader(Lexer& in, Problem& problem, SetNames& names, text::Quoting labels)
        : in_(&in),
          problem_(&problem),
          names_(&names),
          moped_labels_(labels),
          weights_(in.source(), problem),
          counted_(in.at) {}

    /// Reads the rules at `in.at`, and stops before anything else.
    void read();
    /// Call it after the last rule.
    void warn_of_weights(text::Warnings& warnings) const;

private:
    /// A rule whose names have been scanned and not yet looked up.
    struct ScannedRule {
        text::TextKey from;
        text::TextKey to;
        std::size_t left_end = 0;  ///< positions among the batch's symbols
        std::size_t right_end = 0;
        Wildcard wildcard = Wildcard::none;
        RuleTraits traits;
    };
    struct Cursor;

    bool read_rule(Cursor& in, ScannedRule& rule);
    static bool read_location(Cursor& in, RuleTraits& traits);
    /// Reads what follows `<`. Gives the place of its `*`, if it has one.
    const char* read_side(Cursor& in);
    Wildcard wildcard_of(bool two_way, const char* left_star, const char* right_star) const;
    WeightId read_weight(Cursor& in);
    template <typename Id>
    Id intern(Names<Id>& names, const text::TextKey& name);
    [[gnu::noinline]] void add_batch(std::size_t count);

    Lexer* in_;
    Problem* problem_;
    SetNames* names_;
    text::Quoting moped_labels_;
    text::WeightCache weights_;
    const char* counted_;  // line_ is the line of this place
    std::uint32_t line_ = 1;
    std::array<ScannedRule, 32> batch_;
    std::vector<text::TextKey> symbols_;
    std::vector<SymbolId> symbol_ids_;
    std::string weight_;  // the one being scanned, without space or comments
    std::vector<std::string_view> grouped_numbers_;  // weights like `1,000`, until a real vector
    bool has_vectors_ = false;
};

}  // namespace pds::native
