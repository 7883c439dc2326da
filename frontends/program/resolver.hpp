// From the syntax of an expression to its meaning: names are looked up, types checked, constants
// folded and quantifiers spelled out.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "pds/program/read.hpp"
#include "program/syntax.hpp"

namespace pds::program::detail {

struct Reading {
    VariableId variable{};
    Moment moment = Moment::before;
};

/// What a name with so many primes means. Throws InputError if it means nothing.
using Lookup = std::function<Reading(tree::Name name, std::uint64_t primes)>;

/// Runs `work`, and gives an Error from the model the place `where`.
template <typename Work>
auto at_place(const Source& source, const char* where, const Work& work) {
    try {
        return work();
    } catch (const InputError&) {
        throw;
    } catch (const Error& error) {
        source.fail(where, error.what());
    }
}

/// "there is no variable 'x'", with the nearest name in `scopes`.
std::string no_such_variable(const Terms& terms, tree::Name name,
                             const std::vector<ScopeId>& scopes);

Names<> scope_names(const Terms& terms);

/// The places of pieces of a source. It is quick if they are asked for in order.
class Places {
public:
    /// Throws InputError for a source of 4 GB or more.
    explicit Places(const Source& source);
    Place of(std::string_view piece);

private:
    const char* begin_;
    const char* at_;
    std::uint32_t line_ = 1;
};

class Resolver {
public:
    /// All must outlive the resolver.
    Resolver(const Source& source, const std::vector<tree::Item>& items, Terms& terms,
             const Constants& constants)
        : source_(&source), items_(&items), terms_(&terms), constants_(&constants) {}

    Expression condition(tree::Range range, const Lookup& lookup);
    std::int64_t constant(tree::Range range);

private:
    /// A constant gets an expression only once it meets a variable.
    struct Operand {
        Expression expression{};
        std::optional<std::int64_t> constant;
        const char* where = nullptr;
    };

    void run(tree::Range range);
    Operand resolve(const tree::Item& item);
    Operand resolve_name(const tree::Item& item);
    Operand resolve_infix(const tree::Item& item);
    Operand quantify(const tree::Item& item, tree::Range body);
    Operand pop();
    Expression typed(const Operand& operand, bool is_integer);
    [[nodiscard]] std::int64_t fixed(const Operand& operand) const;

    const Source* source_;
    const std::vector<tree::Item>* items_;
    Terms* terms_;
    const Constants* constants_;
    const Lookup* lookup_ = nullptr;
    std::vector<Operand> stack_;
    std::vector<std::pair<tree::Name, std::int64_t>> bound_;  // by quantifiers, innermost last
    double rounds_ = 1;                                       // of those quantifiers together
};

}  // namespace pds::program::detail
