// The names of states, symbols and atoms, and suggestions for a mistyped one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "pds/detail/text_table.hpp"
#include "pds/model/ids.hpp"

namespace pds {

namespace detail {
struct NameAccess;
}

/// Numbers distinct names from 0. A view of a name lasts until the next one is added.
template <typename Id = std::uint32_t>
class Names {
public:
    Id intern(std::string_view name) { return make_id<Id>(table_.intern(name)); }
    /// Adds a name that is new: `stem`, with a number after it if need be.
    Id fresh(std::string_view stem) { return make_id<Id>(table_.fresh(stem)); }
    /// Interns "0", "1", … until there are `count` names, much faster than intern() would.
    void intern_numerals(std::size_t count) { table_.intern_numerals(count); }
    /// Makes room for so many names, of so many bytes in all.
    void reserve(std::size_t count, std::size_t bytes) { table_.reserve(count, bytes); }

    [[nodiscard]] std::optional<Id> find(std::string_view name) const {
        const std::optional<std::uint32_t> number = table_.find(name);
        return number ? std::optional{make_id<Id>(*number)} : std::nullopt;
    }
    [[nodiscard]] std::size_t size() const { return table_.size(); }
    [[nodiscard]] std::string_view operator[](
        std::conditional_t<std::is_enum_v<Id>, Id, std::size_t> id) const {
        return table_[static_cast<std::size_t>(id)];
    }

private:
    friend class AnyNames;
    friend detail::NameAccess;

    detail::TextTable table_;
};

/// A view of names of any kind, by number.
class AnyNames {
public:
    template <typename Id>
    AnyNames(const Names<Id>& names) : table_(&names.table_) {}

    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const {
        return table_->find(name);
    }
    [[nodiscard]] std::size_t size() const { return table_->size(); }
    [[nodiscard]] std::string_view operator[](std::size_t number) const {
        return (*table_)[number];
    }

private:
    const detail::TextTable* table_;
};

/// The `known` name that `typed` is most likely a slip for, if any is near: but for case, one edit
/// away, or one for every three characters, and not different throughout.
std::optional<std::string_view> nearest_name(std::string_view typed,
                                             std::initializer_list<AnyNames> known);

/// The end of a message: `; did you mean 'name'?` with the nearest_name(), or else nothing.
std::string did_you_mean(std::string_view typed, std::initializer_list<AnyNames> known);

}  // namespace pds
