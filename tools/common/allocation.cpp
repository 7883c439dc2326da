// The tools' operator new, which asks for huge pages under large blocks. Faulting in small pages is
// otherwise a third of the time that reading a large file takes.
#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

constexpr std::size_t huge_page = std::size_t{1} << 21U;

// NOLINTBEGIN(cppcoreguidelines-no-malloc)
void* allocate(std::size_t size) {
    if (size < huge_page) return std::malloc(size > 0 ? size : 1);
    void* block = nullptr;
    if (posix_memalign(&block, huge_page, size) != 0) return nullptr;
    madvise(block, size, MADV_HUGEPAGE);
    return block;
}

}  // namespace

void* operator new(std::size_t size) {
    for (;;) {
        if (void* block = allocate(size)) return block;
        const std::new_handler handler = std::get_new_handler();
        if (!handler) throw std::bad_alloc{};
        handler();
    }
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
// NOLINTEND(cppcoreguidelines-no-malloc)
