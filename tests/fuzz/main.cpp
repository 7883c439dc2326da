#include <cstddef>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    pds::fuzz::run(PDSREACH_FUZZ_TARGET, {data, size});
    return 0;
}
