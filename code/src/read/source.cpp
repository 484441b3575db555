#include "read/source.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/nowide/utf/utf.hpp>

#include <algorithm>

#include "read/formats.hpp"

namespace qproof::read {
namespace {

// Without a null. The loop has no early exit, so that it is vectorised.
bool is_ascii(std::string_view bytes) {
  signed char least = 1;
  for (const char c : bytes) least = std::min(least, static_cast<signed char>(c));
  return least > 0;
}

// The first null or malformed character, if there is one.
const char* first_non_text(std::string_view bytes) {
  namespace utf = boost::nowide::utf;
  if (is_ascii(bytes)) return nullptr;
  for (auto at = bytes.begin(); at != bytes.end();) {
    const char* start = &*at;
    const utf::code_point c = utf::utf_traits<char>::decode(at, bytes.end());
    if (c == 0 || !utf::is_valid_codepoint(c)) return start;
  }
  return nullptr;
}

}  // namespace

Source::Source(std::string_view bytes, std::string name)
    : name_(std::move(name)), text_(bytes) {
  if (constexpr std::string_view mark = "\uFEFF"; text_.starts_with(mark)) {
    text_.remove_prefix(mark.size());
  }
  if (const char* at = first_non_text(text_)) {
    refuse_known_binary(*this);
    if (*at == '\0') {
      fail(at,
           "this is not UTF-8 text: it holds a null byte, as UTF-16 does. Save the file "
           "as UTF-8");
    }
    fail(at,
         "this is not UTF-8 text. Save the file as UTF-8 (in a spreadsheet, CSV UTF-8)");
  }
  if (text_.find_first_not_of(white_space) == std::string_view::npos) {
    fail(nullptr, "the file is empty. Name a CSV, JSON or DRN file that holds a model");
  }
}

bool Source::has_extension(std::string_view extension) const {
  return boost::iends_with(name_, extension);
}

Place Source::place(const char* at) const {
  return at == nullptr ? Place{name_} : place_of(at - text_.data());
}

Place Source::place_of(std::optional<std::size_t> offset) const {
  if (!offset) return {name_};
  if (line_ends_) return {name_, line_ends_->line_of(*offset)};
  return {name_, LineEnds(text_.substr(0, *offset + 1)).line_of(*offset)};
}

void Source::forget_text() { line_ends_.emplace(std::exchange(text_, {})); }

std::string_view take_line(std::string_view& text) {
  const std::string_view line(
      text.begin(), std::ranges::find_if(text, [](char c) { return is_line_end(c); }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2
                                              : std::min<std::size_t>(1, text.size()));
  return line;
}

}  // namespace qproof::read
