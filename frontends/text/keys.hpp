// The fast way into Names, for readers. A key is hashed once, and its slot can be loaded early.
#pragma once

#include "pds/model/names.hpp"

namespace pds {

struct detail::NameAccess {
    static auto& table(auto& names) { return names.table_; }
};

namespace text {

using detail::TextKey;
using detail::TextList;

template <typename Id>
Id intern(Names<Id>& names, const TextKey& name) {
    return make_id<Id>(detail::NameAccess::table(names).intern(name));
}

template <typename Id>
[[gnu::always_inline]] inline void prefetch(const Names<Id>& names, const TextKey& name) {
    detail::NameAccess::table(names).prefetch(name);
}

}  // namespace text
}  // namespace pds
