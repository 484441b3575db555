// Where the lines of a text end, in an eighth of the text's memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace qproof::read {

class LineEnds {
 public:
  explicit LineEnds(std::string_view text) : ends_(text.size()) {
    for (const char end : {'\n', '\r'}) {
      for (auto k = text.find(end); k < text.size(); k = text.find(end, k + 1)) {
        ends_[k] = !text.substr(k).starts_with("\r\n");
      }
    }
  }

  // Counted from 1.
  std::size_t line_of(std::size_t offset) const {
    return 1 + std::count(ends_.begin(),
                          ends_.begin() + static_cast<std::ptrdiff_t>(offset), true);
  }

 private:
  std::vector<bool> ends_;
};

}  // namespace qproof::read
