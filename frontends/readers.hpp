// The reader of each format, for read.cpp to choose from.
#pragma once

#include "native/set_names.hpp"
#include "pds/read.hpp"

namespace pds::native {
Problem read_pds(const Source& source, const WarningHandler& on_warning = {});
}

namespace pds::jflap {
Problem read_jff(const Source& source, const ReadOptions& options);
}

namespace pds::text {
class JsonReader;
}

namespace pds::pdaaal {

Problem read_json(const Source& source, const WarningHandler& on_warning);
/// Reads `{"accepting": …, "edges": …}`, once the problem has its states.
ConfigSet read_automaton(text::JsonReader& in, native::SetNames& names);
/// Reads `{"P-automaton": …}`.
ConfigSet read_automaton_file(const Source& source, native::SetNames& names);

}  // namespace pds::pdaaal
