#include "native/set_names.hpp"

#include <fmt/format.h>

#include "text/lexical.hpp"

namespace pds {

void NewNames::declare_in(Problem& problem) const {
    for (const std::string& state : states) problem.states.intern(state);
    for (const std::string& symbol : symbols) problem.symbols.intern(symbol);
}

namespace native {
namespace {

constexpr bool has(std::uint8_t roles, Role role) {
    return (roles & static_cast<std::uint8_t>(role)) != 0;
}

std::vector<std::string> take_all(Names<>& table) {
    std::vector<std::string> texts;
    texts.reserve(table.size());
    for (std::size_t at = 0; at < table.size(); ++at) texts.emplace_back(table[at]);
    if (!texts.empty()) table = {};
    return texts;
}

/// Whether some rule fires whatever is on top.
bool has_blind_rule(const Problem& problem) {
    for (std::size_t position = 0; position < problem.rule_count(); ++position) {
        const Rule rule = problem.rule(rule_at(position));
        if (rule.left.empty() || (rule.right.empty() && problem.is_two_way(rule_at(position))))
            return true;
    }
    return false;
}

}  // namespace

void SetNames::Kind::mark_in_rule(std::size_t id) {
    slots[id - first_new].in_rule = true;
    const auto is_awaited = [this](std::size_t other) {
        return slots[other - first_new].use != 0 && !slots[other - first_new].in_rule;
    };
    for (; awaited_count > 0 && !is_awaited(first_awaited); --awaited_count) ++first_awaited;
    while (awaited_count > 0 && !is_awaited(first_awaited + awaited_count - 1)) --awaited_count;
}

void SetNames::enter(Role role, text::Warnings& warnings) {
    role_ = role;
    warnings_ = &warnings;
}

std::uint32_t SetNames::mention(Kind& kind, AnyNames known, std::string_view name, Use use) {
    const std::optional<std::uint32_t> found = known.find(name);
    use.id = found ? *found : static_cast<std::uint32_t>(known.size()) + kind.added.intern(name);
    if (!watches_ || use.id < kind.first_new) return use.id;
    const std::size_t slot = use.id - kind.first_new;
    if (!found && slot >= kind.slots.size()) {
        uses_.push_back(use);
        kind.slots.resize(slot);
        kind.slots.push_back({static_cast<std::uint32_t>(uses_.size())});
        if (kind.awaited_count == 0) kind.first_awaited = use.id;
        kind.awaited_count = use.id + 1 - kind.first_awaited;
    }
    if (slot < kind.slots.size() && kind.slots[slot].use != 0)
        uses_[kind.slots[slot].use - 1].roles |= static_cast<std::uint8_t>(role_);
    return use.id;
}

StateId SetNames::state(text::Word name) {
    return StateId{mention(states_, problem_->states, name.text,
                           {name.where, warnings_, 0, /*is_state=*/true})};
}

SymbolId SetNames::symbol(text::Word name, bool on_top) {
    const std::optional<SymbolId> known = problem_->symbols.find(name.text);
    if (known && index(*known) < symbols_.first_new) {
        has_known_top_ = has_known_top_ || (on_top && role_ == Role::initial);
        return *known;
    }
    return SymbolId{mention(symbols_, table_of(false), name.text,
                            {name.where, warnings_, 0, /*is_state=*/false, on_top})};
}

bool SetNames::has_state(std::string_view name) const {
    return problem_->states.find(name) || states_.added.find(name);
}

bool SetNames::has_symbol(std::string_view name) const {
    return problem_->symbols.find(name) || symbols_.added.find(name);
}

void SetNames::note_unentered(text::Word node) const {
    if (!watches_) return;
    warnings_->add("unentered node", node.where, [&] {
        return fmt::format("the system has no state {}, and no edge leads to it{}",
                           text::shown(node.text), did_you_mean(node.text, {table_of(true)}));
    });
}

NewNames SetNames::take_new_names() {
    return {take_all(states_.added), take_all(symbols_.added)};
}

std::string_view SetNames::name_of(const Use& use) const {
    const AnyNames known = table_of(use.is_state);
    const AnyNames added = (use.is_state ? states_ : symbols_).added;
    return use.id < known.size() ? known[use.id] : added[use.id - known.size()];
}

bool SetNames::has_near_twin(const Use& use) const {
    const AnyNames symbols = table_of(false);
    const std::string_view name = name_of(use);
    for (std::size_t id = 0; id < symbols.size(); ++id)
        if (text::is_typo_of(name, symbols[id])) return true;
    return false;
}

std::string SetNames::describe(const Use& use, const std::vector<Use>& stray) const {
    const std::string_view name = name_of(use);
    const AnyNames known = table_of(use.is_state);
    std::vector<bool> is_stray(known.size());
    for (const Use& other : stray)
        if (other.is_state == use.is_state && other.id < known.size()) is_stray[other.id] = true;
    Names<> candidates;
    for (std::size_t id = 0; id < known.size(); ++id)
        if (!is_stray[id]) candidates.intern(known[id]);

    std::string hint = did_you_mean(name, {candidates});
    if (table_of(!use.is_state).find(name)) {
        hint = use.is_state ? "; it is a symbol" : "; it is a state";
        if (has(use.roles, Role::atoms))
            hint += ", and 'atoms' takes a symbol, but a formula can name the state itself";
    }
    return fmt::format("no rule has the {} {}{}", use.is_state ? "state" : "symbol",
                       text::shown(name), hint);
}

void SetNames::warn_of_typos(Strays strays) const {
    std::vector<Use> stray = uses_;
    std::erase_if(stray, [this](const Use& use) {
        const Kind& kind = use.is_state ? states_ : symbols_;
        return kind.slots[use.id - kind.first_new].in_rule;
    });
    constexpr std::size_t max_comparisons = 50'000;  // of names; the first search is always made
    std::size_t comparisons = 0;
    std::optional<bool> is_blind;
    const auto reads_any_top = [&] {
        if (!is_blind) is_blind = has_blind_rule(*problem_);
        return *is_blind;
    };
    for (const Use& use : stray) {
        // A name that the start has can be in a target, or on top, with no rule's help.
        const bool is_initial = has(use.roles, Role::initial);
        if (has(use.roles, Role::declaration) || (use.is_state && strays == Strays::usual) ||
            (is_initial && (has(use.roles, Role::target) || has(use.roles, Role::atoms))))
            continue;
        // A symbol of the start that nothing reads is the usual way to mark the bottom.
        const auto must_be_read = [&] { return use.on_top && !has_known_top_ && !reads_any_top(); };
        if (strays == Strays::usual || (is_initial && !use.is_state && !must_be_read())) {
            if (comparisons > max_comparisons) continue;
            comparisons += problem_->symbols.size();
            if (!has_near_twin(use)) continue;
        }
        use.warnings->add(use.is_state ? "stray state" : "stray symbol", use.where,
                          [&] { return describe(use, stray); });
    }
}

}  // namespace native
}  // namespace pds
