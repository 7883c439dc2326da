// The grammar of sets, for `.pds` files, typed sets, and PDAAAL's text form.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lexer.hpp"
#include "pds/problem.hpp"

namespace pds {

enum class NewNames : std::uint8_t { declare, refuse };

/// Each function reads at `at`, moves it past what it read, and adds that to `set`.
class SetReader {
public:
    SetReader(Lexer& lexer, Problem& problem, NewNames new_names)
        : lexer_(&lexer), problem_(&problem), new_names_(new_names) {}

    /// `STATES <REGEX>` or `STATES:SYMBOL`.
    void read(const char*& at, ConfigSet& set);
    /// `< STATES, REGEX > | …`, as PDAAAL writes it.
    void read_pdaaal(const char*& at, ConfigSet& set);

private:
    /// An entry of none is every state.
    using States = std::vector<std::optional<StateId>>;

    States read_states(const char*& at);
    /// Reads up to and including the `>`, and returns the first node.
    SetNode read_regex(const char*& at, ConfigSet& set);
    template <typename Id>
    Id resolve(Names<Id>& names, Word word, std::string_view kind) const;

    Lexer* lexer_;
    Problem* problem_;
    NewNames new_names_;
};

}  // namespace pds
