// What every part of the module uses: its classes, its plain values and its arguments.
#pragma once

#include <fmt/format.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "pds/certificate.hpp"
#include "pds/closure.hpp"
#include "pds/read.hpp"
#include "text/messages.hpp"

namespace pds::python {

namespace py = pybind11;
using py::literals::operator""_a;
using text::counted;

/// Must precede support().
void import_support();
/// A class or function from the package's Python files.
py::object support(const char* name);

/// Adds a class. Python cannot make an instance of it, since that would have no C++ object in it.
template <typename... Types>
py::class_<Types...> add_class(py::module_& module, const char* name, const char* doc) {
    const py::custom_type_setup forbid_new{[](PyHeapTypeObject* type) {
        type->ht_type.tp_flags |= Py_TPFLAGS_DISALLOW_INSTANTIATION;
    }};
    py::class_<Types...> added{module, name, doc, forbid_new};
    added.attr("__reduce__") = support("refuse_pickling");
    return added;
}

/// Makes a call of the class a call of its static method `__new__`, with no `__init__` after it.
void construct_by_new(py::handle added);

/// Lets Python call the class after all. `make` gives a whole object.
template <typename Class, typename Made, typename... Arguments, typename... Extra>
void def_constructor(Class& added, Made (*make)(Arguments...), const Extra&... extra) {
    const auto construct = [make](const py::type& wanted, Arguments... arguments) {
        if (!wanted.is(py::type::of<typename Class::type>()))
            throw py::type_error{"pdsreach's classes cannot be subclassed"};
        return make(arguments...);
    };
    construct_by_new(added.def_static("__new__", construct, "cls"_a, extra...));
}

/// Raises OSError as Python's open() does.
Source open_source(const py::object& path);

/// `read` as a function of a path, and as one of a text.
template <typename Result, typename... Arguments>
auto from_file(Result (*read)(const Source&, Arguments...)) {
    return [read](const py::object& path, Arguments... arguments) {
        return read(open_source(path), arguments...);
    };
}
template <typename Result, typename... Arguments>
auto from_text(Result (*read)(const Source&, Arguments...)) {
    return [read](std::string_view text, Arguments... arguments) {
        return read({"<string>", text}, arguments...);
    };
}

/// Adds the static methods `load` and `parse`.
template <typename Class, typename Read, typename... Extra>
void def_readers(Class& added, Read read, const Extra&... extra) {
    added.def_static("load", from_file(read), "Reads a file.", "path"_a, extra...);
    added.def_static("parse", from_text(read), "Reads a text.", "text"_a, extra...);
}

using OptionalText = std::optional<std::string>;

/// The position of `typed` among the `choices` for an argument. Throws Error if it is none.
std::size_t choose(std::string_view argument, std::string_view typed,
                   std::initializer_list<std::string_view> choices);
/// The same for choices that name the values of an enumeration in order.
template <typename Enum>
std::optional<Enum> choose(std::string_view argument, const OptionalText& typed,
                           std::initializer_list<std::string_view> choices) {
    return typed ? std::optional{make_id<Enum>(choose(argument, *typed, choices))} : std::nullopt;
}
std::optional<Format> to_format(const OptionalText& typed);

[[noreturn]] void fail_on_type(std::string_view wanted, py::handle found);
std::string to_name(py::handle name);
/// An iterable of names, or one string of them with white space between.
std::vector<std::string> to_names(py::handle names);
/// An int, or an iterable of them.
Weight to_weight(py::handle weight);

py::object to_python(const Integer& number);
/// An int, or a tuple of them if the problem has vectors.
py::object to_python(const Weight& weight, const Problem& problem);
py::object to_python(const Configuration& configuration, const Problem& problem);
py::object to_python(Head head, const Problem& problem);
py::object to_python(RuleId rule, const Problem& problem);
py::object to_python(const CertificateCheck& check);
py::tuple to_python(const std::vector<std::string>& word);
py::object line_or_none(std::size_t line);

/// None for none.
template <typename Value, typename... Context>
py::object to_python(const std::optional<Value>& value, const Context&... context) {
    return value ? py::object{to_python(*value, context...)} : py::none{};
}

template <typename Range, typename Convert>
py::list list_of(const Range& items, Convert convert) {
    py::list list;
    for (const auto& item : items) list.append(convert(item));
    return list;
}
template <typename Range, typename Id>
py::list names_of(const Range& ids, const Names<Id>& names) {
    return list_of(ids, [&names](Id id) { return names[id]; });
}
template <typename Id>
py::list all_names(const Names<Id>& names) {
    py::list list;
    for (std::size_t at = 0; at < names.size(); ++at) list.append(names[make_id<Id>(at)]);
    return list;
}

/// What `write` gives to a sink.
std::string written(const std::function<void(const Sink&)>& write);

}  // namespace pds::python
