// Dense ids for values, in order of first sight.
#pragma once

#include <boost/unordered/unordered_map.hpp>
#include <cstddef>
#include <utility>
#include <vector>

#include "pds/model/ids.hpp"

namespace pds::detail {

template <typename Id, typename Value>
class Numbering {
public:
    Id id_of(const Value& value) {
        const auto [entry, is_new] = ids_.try_emplace(value, make_id<Id>(values_.size()));
        if (is_new) values_.push_back(&entry->first);
        return entry->second;
    }
    /// The reference stays valid.
    const Value& operator[](Id id) const { return *values_[static_cast<std::size_t>(id)]; }
    [[nodiscard]] std::size_t size() const { return values_.size(); }

private:
    boost::unordered_map<Value, Id> ids_;
    std::vector<const Value*> values_;
};

}  // namespace pds::detail
