// Memory that is read at random.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace qproof::learner {

inline constexpr std::size_t cache_line = 64;

// Aligns to a cache line. Large blocks are mapped directly: on the heap, aligned blocks
// leave gaps that the next wave of runs cannot reuse. They ask for huge pages, since with
// small ones most reads would first wait for the page table.
template <class T>
struct PageAllocator {
  using value_type = T;
  static constexpr std::size_t large = (std::size_t{64} << 10) / sizeof(T);
  static constexpr std::align_val_t alignment{cache_line};

  T* allocate(std::size_t size) {
    if (size < large) return static_cast<T*>(::operator new(size * sizeof(T), alignment));
    void* block = mmap(nullptr, size * sizeof(T), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    madvise(block, size * sizeof(T), MADV_HUGEPAGE);
#endif
    return static_cast<T*>(block);
  }

  void deallocate(T* block, std::size_t size) {
    if (size < large) return ::operator delete(block, alignment);
    munmap(block, size * sizeof(T));
  }

  bool operator==(const PageAllocator&) const = default;
};

template <class T>
using Pages = std::vector<T, PageAllocator<T>>;

}  // namespace qproof::learner
