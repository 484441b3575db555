#include "model/platform.hpp"

#include <fmt/format.h>
#ifdef __EMSCRIPTEN__
#include <emscripten/val.h>
#else
#include <utf8proc.h>
#endif
#ifdef __GLIBC__
#include <sys/mman.h>
#endif

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "qproof/error.hpp"
#include "qproof/text.hpp"

namespace qproof {
namespace {

// Asks for huge pages under the next `size` bytes of the heap. They are handed over
// faster, and a read at random does not first wait for the page table. It has an effect
// only where freed memory stays in the heap, as it does in the command.
void expect_to_allocate([[maybe_unused]] std::size_t size) {
#ifdef __GLIBC__
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  const std::unique_ptr<void, void (*)(void*)> block(std::malloc(size), std::free);
  if (void* start = block.get(); start && std::align(huge_page, huge_page, start, size)) {
    madvise(start, size - size % huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

std::string read_bytes(const std::filesystem::path& path, std::size_t most_bytes) {
  const Place place{path.string()};
  const auto unreadable = [&] {
    return BadInput(place, fmt::format("cannot be read ({}). Name a file that can",
                                       std::generic_category().message(errno)));
  };
  const auto require_small = [&](std::uintmax_t size) {
    if (size <= most_bytes) return;
    throw BadInput(
        place,
        fmt::format(
            "the file is larger than {}, the most that is read for this task",
            most_bytes == largest_file
                ? "2 GiB"
                : fmt::format("{:.3g} MB", static_cast<double>(most_bytes) / 1e6)));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw unreadable();

  std::string bytes;
  std::error_code no_size;  // A pipe has none.
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size) {
    require_small(size);
    expect_to_allocate(6 * size);  // The text, its model and the work on it.
    bytes.reserve(size);
  }
  std::string block(std::size_t{1} << 16U, '\0');
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) throw unreadable();
    require_small(bytes.size() + count);
    bytes.append(block, 0, count);
  }
  return bytes;
}

std::string composed(std::string_view name) {
  std::string text(name);
  if (std::ranges::all_of(name, [](unsigned char c) { return c < 128; })) return text;
#ifdef __EMSCRIPTEN__
  return emscripten::val(text).call<std::string>("normalize");
#else
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> normal(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return normal ? reinterpret_cast<const char*>(normal.get()) : text;
#endif
}

}  // namespace qproof
