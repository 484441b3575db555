// Exact arithmetic on a large model spends a third of its time in the C library's malloc,
// on millions of blocks of a word or two. oneTBB's allocator is made for those.
#include <gmp.h>
#include <oneapi/tbb/scalable_allocator.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>

namespace {

// GMP cannot go on without the memory, and ends the process in this way itself.
void* required(void* block) {
  if (block != nullptr) return block;
  static_cast<void>(
      std::fputs("qproof: there is no memory left for fractions\n", stderr));
  std::abort();
}

// It must run before any fraction is made, even a static one.
[[gnu::constructor(101)]] void choose_allocator() {
  mp_set_memory_functions(
      [](std::size_t size) { return required(scalable_malloc(size)); },
      [](void* block, std::size_t, std::size_t size) {
        return required(scalable_realloc(block, size));
      },
      [](void* block, std::size_t) { scalable_free(block); });
}

}  // namespace
