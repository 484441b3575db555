// How far the numbers of a column may be from the program's, judged by their digits.
#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

namespace qproof::diagnosis {

// A column is rounded to some decimals or to some significant digits. Either way it has
// at least as many as any of its cells shows, so the larger error is a bound.
struct Rounding {
  double absolute = 0;
  double relative = 0;

  double error(double x) const { return std::max(absolute, relative * std::abs(x)); }
};

// One decimal, or three significant digits.
inline constexpr Rounding coarsest_entry{5e-2, 5e-3};

class Digits {
 public:
  // Set `whole_is_short` if a column of whole numbers is unlikely to have been rounded.
  explicit Digits(bool whole_is_short = false) : whole_is_short_(whole_is_short) {}

  void see(std::string_view text, double value);

  bool varies() const { return values_.size() > 1; }

  // A few short values, such as 0.1 or −1 and 20, do not show how the column is rounded.
  // It is then taken to be no coarser than `otherwise`.
  Rounding rounding(Rounding otherwise) const;

 private:
  static constexpr std::size_t few = 8;

  bool whole_is_short_;
  int decimals_ = 0;
  int significant_ = 1;
  bool padded_ = false;         // As in 0.10, which only a fixed format writes.
  std::vector<double> values_;  // The first different ones.
};

}  // namespace qproof::diagnosis
