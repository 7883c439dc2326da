// The names in sets. One that no rule has is valid, but is usually a typo that flips the verdict.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "pds/read.hpp"
#include "text/input.hpp"
#include "text/messages.hpp"

namespace pds::native {

/// The kind of statement that a name stands in.
enum class Role : std::uint8_t { initial = 1, target = 2, atoms = 4, declaration = 8 };

/// Gives ids to the names in sets, and leaves the problem as it is: new names get the ids that
/// they will have once it declares them.
class SetNames {
public:
    /// It looks for typos only if `watches`, and only among the names that `problem` lacks now.
    SetNames(const Problem& problem, bool watches)
        : problem_(&problem),
          watches_(watches),
          states_{problem.states.size()},
          symbols_{problem.symbols.size()} {}

    [[nodiscard]] const Problem& problem() const { return *problem_; }
    /// Says where the next names stand. `warnings` must last until warn_of_typos().
    void enter(Role role, text::Warnings& warnings);

    StateId state(text::Word name);
    /// `on_top`: a stack may begin with it.
    SymbolId symbol(text::Word name, bool on_top = false);
    [[nodiscard]] bool has_state(std::string_view name) const;
    [[nodiscard]] bool has_symbol(std::string_view name) const;

    /// For the rules that follow a set in its file.
    void note_in_rule(StateId state) { states_.note_in_rule(index(state)); }
    void note_in_rule(SymbolId symbol) { symbols_.note_in_rule(index(symbol)); }
    /// A node of a P-automaton that is no state and that no edge enters, so that it adds nothing.
    void note_unentered(text::Word node) const;

    /// The new names since the last call. Declare them before anything else is added.
    NewNames take_new_names();
    /// Where names in no rule are `usual`, as in what programs generate, only a symbol that is
    /// nearly another's twin gets a warning.
    enum class Strays : std::uint8_t { suspect, usual };
    /// Call it when the problem has all its rules, and before the last take_new_names().
    void warn_of_typos(Strays strays = Strays::suspect) const;

private:
    /// The first mention of a name, and the roles of all its mentions.
    struct Use {
        const char* where = nullptr;
        text::Warnings* warnings = nullptr;
        std::uint32_t id = 0;
        bool is_state = false;
        bool on_top = false;
        std::uint8_t roles = 0;
    };
    struct Slot {
        std::uint32_t use = 0;  ///< a position in uses_, plus one
        bool in_rule = false;
    };
    struct Kind {
        /// It runs for every name in every rule, so it looks no further unless `id` is awaited.
        void note_in_rule(std::size_t id) {
            if (id - first_awaited < awaited_count) [[unlikely]]
                mark_in_rule(id);
        }
        void mark_in_rule(std::size_t id);

        std::size_t first_new = 0;
        Names<> added;
        std::vector<Slot> slots;  ///< by id from first_new
        /// A range of ids that holds those with a use that no rule has had yet.
        std::size_t first_awaited = 0;
        std::size_t awaited_count = 0;
    };

    std::uint32_t mention(Kind& kind, AnyNames known, std::string_view name, Use use);
    [[nodiscard]] AnyNames table_of(bool states) const {
        return states ? AnyNames{problem_->states} : problem_->symbols;
    }
    [[nodiscard]] std::string_view name_of(const Use& use) const;
    [[nodiscard]] bool has_near_twin(const Use& use) const;
    [[nodiscard]] std::string describe(const Use& use, const std::vector<Use>& stray) const;

    const Problem* problem_;
    bool watches_;
    Role role_ = Role::target;
    text::Warnings* warnings_ = nullptr;
    Kind states_;
    Kind symbols_;
    std::vector<Use> uses_;
    bool has_known_top_ = false;  // some start has a top that the system had before
};

}  // namespace pds::native
