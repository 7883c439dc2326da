#!/usr/bin/env bash
# headers_alone.sh COMPILER INCLUDE-DIR...: each public header compiles by itself, and needs no
# library but the standard one.
set -euo pipefail

compiler=$1
shift
find "$@" -name '*.hpp' | while read -r header; do
    needs=$("$compiler" -std=c++20 "${@/#/-I}" -fsyntax-only -MD -MF - -x c++ - <<<"#include \"$header\"")
    if grep -E 'boost|fmt/|simdjson|pugixml' <<<"$needs"; then
        echo "$header pulls in a library" >&2
        exit 1
    fi
done
