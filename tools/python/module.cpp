// The compiled module: its parts, its exceptions, and reading whatever a file holds.
#include "python/parts.hpp"

namespace pds::python {
namespace {

/// A message may quote bytes that are not UTF-8.
py::object text_of(const std::string& bytes) {
    return py::bytes{bytes}.attr("decode")("utf-8", "replace");
}

void set_error(const py::object& error) {
    PyErr_SetObject(py::type::of(error).ptr(), error.ptr());
}

py::object to_exception(const InputError& fault) {
    const Diagnostic& about = fault.diagnostic();
    const std::string hint =
        about.option.empty() ? "" : "\nSee the argument '" + about.option + "'.";
    py::object error = support("InputError")(text_of(fault.what() + hint));
    error.attr("file") = text_of(about.file);
    error.attr("line") = line_or_none(about.line);
    error.attr("column") = line_or_none(about.column);
    error.attr("message") = text_of(about.message);
    return error;
}

void translate(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const InputError& fault) {
        set_error(to_exception(fault));
    } catch (const Error& error) {
        set_error(support("Error")(text_of(error.what())));
    } catch (const Stopped& stopped) {
        set_error(support("Stopped")(stopped.what()));
    }
}

py::object read_any(const Source& source, const OptionalText& format, const OptionalText& initial,
                    const OptionalText& target, const OptionalText& maze,
                    const OptionalText& accept_by, const OptionalText& where,
                    const std::optional<program::Constants>& define) {
    if (program::is_program(source, to_format(format))) {
        if (initial || maze || accept_by)
            source.fail("a program with variables takes none of initial, maze and accept_by");
        return read_program(source, format, target, where, define);
    }
    if (where || define)
        source.fail("where and define are for a program with variables, and this declares none");
    return py::cast(read_system(source, format, initial, target, maze, accept_by));
}

template <typename Read>
void def_reader(py::module_& module, const char* name, Read read, const char* input,
                const char* doc) {
    const py::none none;
    module.def(name, read, doc, py::arg{input}, py::kw_only{}, "format"_a = none,
               "initial"_a = none, "target"_a = none, "maze"_a = none, "accept_by"_a = none,
               "where"_a = none, "define"_a = none);
}

/// A class comes before the methods that give it, so that their signatures can name it.
void add_parts(py::module_& module) {
    import_support();
    py::register_local_exception_translator(translate);
    module.attr("__version__") = PDSREACH_VERSION;

    add_pictures(module);
    SystemClass system = add_systems(module);
    add_sets(module, system);
    add_runs(module);
    add_answers(module);
    add_reachability(module, system);
    add_closures(module, system);
    add_semirings(module, system);
    add_words(module, system);
    add_properties(module, system);
    add_pairs(module, system);
    add_folding(module, system);
    add_graphs(module);
    add_programs(module);
    add_mazes(module);
    add_maze_pairs(module);
    def_reader(module, "load", from_file(read_any), "path",
               "Reads a file of any format, as a Program if it has variables, or else a System.");
    def_reader(module, "parse", from_text(read_any), "text", "As load(), but reads a text.");
}

}  // namespace
}  // namespace pds::python

PYBIND11_MODULE(_core, module) {  // NOLINT
    pds::python::add_parts(module);
}
