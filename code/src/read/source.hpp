// The text of a model file, and errors that point into it.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "qproof/error.hpp"
#include "read/line_ends.hpp"

namespace qproof::read {

class Source {
 public:
  // Refuses bytes that are not UTF-8, or are blank. They must outlive the source.
  Source(std::string_view bytes, std::string name);

  // Without its byte-order mark.
  std::string_view text() const { return text_; }

  // Whether the name ends so, in any letter case.
  bool has_extension(std::string_view extension) const;

  // `at` points into text(), or is null where no one line is meant.
  Place place(const char* at) const;
  Place place_of(std::optional<std::size_t> offset) const;

  // After this the bytes may go. Only place_of() still knows their lines.
  void forget_text();

  template <class... Args>
  [[noreturn]] void fail(const char* at, fmt::format_string<Args...> format,
                         Args&&... args) const {
    throw BadInput(place(at), fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  std::string name_;
  std::string_view text_;
  std::optional<LineEnds> line_ends_;  // Once the text is forgotten.
};

inline constexpr std::string_view white_space = " \t\r\n";

// Without the spaces, tabs and no-break spaces around it.
inline std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break = "\u00A0";
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
    while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
    if (text.starts_with(no_break)) text.remove_prefix(no_break.size());
    if (text.ends_with(no_break)) text.remove_suffix(no_break.size());
  }
  return text;
}

inline bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// Removes the first line from `text`, and returns it without its line end.
std::string_view take_line(std::string_view& text);

}  // namespace qproof::read
