// Turns a regular expression into nodes of a ConfigSet as its tokens arrive, with no tree and no
// recursion. A token adds at most two nodes and three edges.
//
// Certificates refer to these nodes by number, so the construction is part of a stored format.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "pds/model/config_set.hpp"

namespace pds {

/// The postfix operators after an operand: `?` is optional, `+` repeated, and `*` both.
struct Postfix {
    bool optional = false;
    bool repeated = false;
};

class RegexBuilder {
public:
    explicit RegexBuilder(ConfigSet& set) : set_(&set), entry_(set.add_node()), last_(entry_) {}

    [[nodiscard]] SetNode entry() const { return entry_; }
    [[nodiscard]] std::size_t depth() const { return groups_.size(); }

    void symbols(SymbolSet symbols, Postfix postfix);
    void open();
    void alternative();
    void close(Postfix postfix);
    /// Ends the expression, at depth 0.
    void finish() { set_->accept(last_); }

private:
    struct Group {
        SetNode entry;
        SetNode exit;
    };

    SetNode advance(std::optional<SymbolSet> symbols);

    ConfigSet* set_;
    SetNode entry_;
    std::vector<Group> groups_;
    SetNode last_;
    /// No edge leaves last_, and no other alternative begins there, so a loop may be put on it.
    bool last_is_free_ = false;
};

}  // namespace pds
