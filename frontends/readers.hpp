// The reader of each format, for read.cpp to choose from.
#pragma once

#include "native/set_names.hpp"
#include "pds/read.hpp"

namespace pds {

namespace text {
class JsonReader;
}

Problem read_pds(const Source& source, const WarningHandler& on_warning = {});
Problem read_pdaaal(const Source& source, const WarningHandler& on_warning);
Problem read_jflap(const Source& source, const ReadOptions& options);

/// Reads `{"P-automaton": …}`.
ConfigSet read_json_automaton(const Source& source, native::SetNames& names);

/// Reads `{"accepting": …, "edges": …}`, once the problem has its states.
ConfigSet read_automaton(text::JsonReader& in, native::SetNames& names);

}  // namespace pds
