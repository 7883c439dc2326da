// The parts of the module, one a file. Each adds its classes, and its methods of System.
#pragma once

#include "pds/program/read.hpp"
#include "python/system.hpp"

namespace pds::python {

void add_pictures(py::module_& module);
SystemClass add_systems(py::module_& module);
void add_sets(py::module_& module, SystemClass& system);
void add_runs(py::module_& module);
void add_answers(py::module_& module);
void add_reachability(py::module_& module, SystemClass& system);
void add_closures(py::module_& module, SystemClass& system);
void add_semirings(py::module_& module, SystemClass& system);
void add_words(py::module_& module, SystemClass& system);
void add_properties(py::module_& module, SystemClass& system);
void add_pairs(py::module_& module, SystemClass& system);
void add_folding(py::module_& module, SystemClass& system);
void add_graphs(py::module_& module);
void add_programs(py::module_& module);
void add_mazes(py::module_& module);
void add_maze_pairs(py::module_& module);

/// Gives a Program.
py::object read_program(const Source& source, const OptionalText& format,
                        const OptionalText& target, const OptionalText& where,
                        const std::optional<program::Constants>& define);

}  // namespace pds::python
