// A relation of the libraries as a Python collection of pairs of names.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "python/iterate.hpp"

namespace pds::python {

template <typename Id>
constexpr std::string_view noun = std::is_same_v<Id, StateId> ? "state" : "node";

template <typename Id>
Id id_named(const Names<Id>& known, const std::string& name) {
    if (const std::optional<Id> id = known.find(name)) return *id;
    throw Error{fmt::format("there is no {} {}{}", noun<Id>, text::shown(name),
                            did_you_mean(name, {known}))};
}

/// None for None, which stands for all.
template <typename Id>
std::optional<std::vector<Id>> ids_named(const Names<Id>& known, const py::object& names) {
    if (names.is_none()) return std::nullopt;
    std::vector<Id> ids;
    for (const std::string& name : to_names(names)) ids.push_back(id_named(known, name));
    return ids;
}

template <typename Self>
py::object iterate_pairs(const Self& self) {
    using Id = typename Self::Id;
    using Pair = std::pair<Id, Id>;
    const auto produce = [self](const typename Stream<Pair>::Emit& emit, const Budget& budget) {
        const auto emit_row = [&](Id source, std::span<const Id> targets) {
            for (const Id target : targets) emit({source, target});
        };
        self.relation.for_each(emit_row, budget);
    };
    auto convert = [self, made = std::vector<py::object>(self.names().size())](Pair pair) mutable {
        const auto name = [&](Id id) {
            py::object& once = made[index(id)];
            if (!once) once = py::cast(self.names()[id]);
            return once.inc_ref().ptr();
        };
        py::tuple both{2};
        PyTuple_SET_ITEM(both.ptr(), 0, name(pair.first));
        PyTuple_SET_ITEM(both.ptr(), 1, name(pair.second));
        return both;
    };
    return iterate_stream<Pair>(produce, std::move(convert));
}

/// `Self` has a `relation` on the `Id`s of its `names()`, and its copies share both.
template <typename Self>
py::class_<Self> add_relation(py::module_& module, const char* name, const char* doc) {
    const auto count = [](const Self& self) {
        return search([&](const Job& job) { return self.relation.count(job.budget); });
    };
    const auto contains = [](const Self& self, const std::pair<std::string, std::string>& pair) {
        return search([&](const Job&) {
            return self.relation.contains(id_named(self.names(), pair.first),
                                          id_named(self.names(), pair.second));
        });
    };
    const auto describe = [name](const Self& self) {
        return fmt::format("<{} among {}>", name,
                           counted(self.names().size(), noun<typename Self::Id>));
    };
    return add_class<Self>(module, name, doc)
        .def("__iter__", iterate_pairs<Self>)
        .def("__len__", count)
        .def("__contains__", contains)
        .def("__repr__", describe);
}

}  // namespace pds::python
