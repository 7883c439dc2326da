#include "python/binding.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "pds/spell.hpp"

namespace pds::python {
namespace {

py::handle supporting;  // a dict that is never freed, as the interpreter may end first

Integer to_integer(py::handle number) {
    const auto exact = py::reinterpret_steal<py::object>(PyNumber_Index(number.ptr()));
    if (!exact) throw py::error_already_set{};
    int overflow = 0;
    const std::int64_t small = PyLong_AsLongLongAndOverflow(exact.ptr(), &overflow);
    return overflow == 0 ? small : Integer::parse(to_name(support("to_digits")(exact)));
}

py::tuple stack_of(std::span<const SymbolId> stack, const Problem& problem) {
    return names_of(stack, problem.symbols);
}

}  // namespace

void import_support() {
    py::dict names;
    for (const char* file :
         {"pdsreach._errors", "pdsreach._limits", "pdsreach._support", "pdsreach._values"})
        names.attr("update")(py::module_::import(file).attr("__dict__"));
    supporting = names.release();
}

py::object support(const char* name) {
    return supporting[name];
}

// Python has a slot that does the same, but with that one it lets a base class make the instance.
void construct_by_new(py::handle added) {
    added.attr("__init__") = py::module_::import("builtins").attr("object").attr("__init__");
    reinterpret_cast<PyTypeObject*>(added.ptr())->tp_new =
        [](PyTypeObject* type, PyObject* arguments, PyObject* keywords) -> PyObject* {
        auto* const wanted = reinterpret_cast<PyObject*>(type);
        const auto own = py::reinterpret_steal<py::object>;
        const py::object function = own(PyObject_GetAttrString(wanted, "__new__"));
        const py::object method = own(function ? PyMethod_New(function.ptr(), wanted) : nullptr);
        return method ? PyObject_Call(method.ptr(), arguments, keywords) : nullptr;
    };
}

Source open_source(const py::object& path) {
    const py::tuple file = support("read_file")(path);
    return {file[0].cast<std::string>(), file[1].cast<std::string_view>()};
}

std::size_t choose(std::string_view argument, std::string_view typed,
                   std::initializer_list<std::string_view> choices) {
    const auto* const found = std::ranges::find(choices, typed);
    if (found == choices.end())
        throw Error{fmt::format("{} must be one of '{}', not '{}'", argument,
                                fmt::join(choices, "', '"), typed)};
    return found - choices.begin();
}

std::optional<Format> to_format(const OptionalText& typed) {
    return choose<Format>("format", typed, {"pds", "wires", "maze", "json", "jff", "bp"});
}

void fail_on_type(std::string_view wanted, py::handle found) {
    throw py::type_error{fmt::format("expected {}, not {}", wanted, Py_TYPE(found.ptr())->tp_name)};
}

std::string to_name(py::handle name) {
    if (!py::isinstance<py::str>(name)) fail_on_type("a str", name);
    Py_ssize_t size = 0;
    const char* bytes = PyUnicode_AsUTF8AndSize(name.ptr(), &size);
    if (!bytes) throw py::error_already_set{};
    return {bytes, static_cast<std::size_t>(size)};
}

std::vector<std::string> to_names(py::handle names) {
    if (py::isinstance<py::str>(names)) return to_names(py::str{names}.attr("split")());
    std::vector<std::string> all;
    for (const py::handle name : names) all.push_back(to_name(name));
    return all;
}

Weight to_weight(py::handle weight) {
    if (py::isinstance<py::int_>(weight) || !py::isinstance<py::iterable>(weight))
        return to_integer(weight);
    std::vector<Integer> components;
    for (const py::handle component : weight) components.push_back(to_integer(component));
    return Weight{std::move(components)};
}

py::object to_python(const Integer& number) {
    const std::optional<std::int64_t> small = number.to_int64();
    return small ? py::int_{*small} : support("from_digits")(number.to_string());
}

py::object to_python(const Weight& weight, const Problem& problem) {
    if (problem.weight_width() == 1) return to_python(weight[0]);
    py::tuple components{problem.weight_width()};
    for (std::size_t at = 0; at < components.size(); ++at) components[at] = to_python(weight[at]);
    return components;
}

py::object to_python(const Configuration& configuration, const Problem& problem) {
    return support("Configuration")(problem.states[configuration.state],
                                    stack_of(configuration.stack, problem));
}

py::object to_python(Head head, const Problem& problem) {
    return support("Head")(problem.states[head.state],
                           head.top ? py::cast(problem.symbols[*head.top]) : py::none{});
}

py::object to_python(RuleId rule, const Problem& problem) {
    const Rule sides = problem.rule(rule);
    const std::string label = problem.label(rule);
    const bool two_way = problem.is_two_way(rule);
    py::object wildcard = py::none{};
    if (sides.wildcard != Wildcard::none)
        wildcard = py::str{sides.wildcard == Wildcard::drop ? "drop" : "keep"};
    return support("Rule")(
        problem.states[sides.from], stack_of(sides.left, problem), problem.states[sides.to],
        stack_of(sides.right, problem), label, to_python(problem.weight(rule), problem), two_way,
        wildcard, problem.location(rule), position_of(rule), is_mirrored(rule),
        line_or_none(problem.line(rule)),
        spell_rule(problem, sides, two_way) + (label.empty() ? "" : ' ' + quote_label(label)));
}

py::object to_python(const CertificateCheck& check) {
    return support("CertificateCheck")(check.claim, check.claims_reachable, check.fault);
}

py::tuple to_python(const std::vector<std::string>& word) {
    return py::cast(word);
}

py::object line_or_none(std::size_t line) {
    return line == 0 ? py::none{} : py::cast(line);
}

std::string written(const std::function<void(const Sink&)>& write) {
    std::string text;
    write(string_sink(text));
    return text;
}

}  // namespace pds::python
