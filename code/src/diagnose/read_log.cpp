// A log is read a block at a time. The digits of a whole block are seen before any of its
// rows is given an error.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <istream>
#include <limits>

#include "diagnose/sheet.hpp"
#include "qproof/records.hpp"
#include "qproof/text.hpp"

namespace qproof {
namespace {

using diagnosis::Digits;
using diagnosis::Rounding;
using diagnosis::Sheet;

constexpr std::size_t block_bytes = std::size_t{1} << 20U;

// Fine enough to show that a small cost of moving is missing from whole rewards.
constexpr Rounding two_decimals{5e-3, 5e-3};

enum Role : std::size_t {
  state,
  action,
  reward,
  next_state,
  terminated,
  truncated,
  alpha,
  q
};

constexpr std::array<std::string_view, 8> names{
    "state", "action", "reward", "next_state", "terminated", "truncated", "alpha", "q"};

constexpr std::array<std::string_view, 8> spellings{
    " state s obs observation ",
    " action a ",
    " reward r ",
    " nextstate sprime newstate nextobs nextobservation ",
    " terminated terminal done ",
    " truncated ",
    " alpha stepsize learningrate lr ",
    " q qvalue "};

// Cuts a stream into pieces that end with a line.
class Blocks {
 public:
  Blocks(std::istream& stream, const std::string& name) : stream_(stream), place_{name} {}

  bool done() const { return stream_.eof(); }
  std::uintmax_t bytes_read() const { return bytes_read_; }

  // Valid until the next call.
  std::string_view next() {
    text_.erase(0, given_);
    const std::size_t kept = text_.size();
    text_.resize(kept + block_bytes);
    stream_.read(&text_[kept], block_bytes);
    if (stream_.fail() && !done()) throw BadInput(place_, "the log cannot be read");
    const auto count = static_cast<std::size_t>(stream_.gcount());
    text_.resize(kept + count);
    bytes_read_ += count;
    // The last byte may be the first half of a line end.
    given_ = done() ? text_.size() : text_.find_last_of("\r\n", text_.size() - 2) + 1;
    if (given_ == 0 && !done()) {
      throw BadInput(place_,
                     "a line is longer than 1 MiB. Write one update on each line");
    }
    if (!done() && text_.compare(given_ - 1, 2, "\r\n") == 0) ++given_;
    return std::string_view(text_).substr(0, given_);
  }

 private:
  std::istream& stream_;
  Place place_;
  std::string text_;
  std::size_t given_ = 0;
  std::uintmax_t bytes_read_ = 0;
};

class LogReader {
 public:
  explicit LogReader(const read::Source& source)
      : first_block_(source),
        sheet_(source, read::likeliest_header(source.text(), spellings), spellings, names,
               truncated) {}

  void continue_with(std::string_view block) { sheet_.continue_with(block); }

  // Returns the number of rows. `cut_short` says that the block does not end its line.
  std::size_t give_block(const std::function<void(const LoggedUpdate&)>& take,
                         bool cut_short) {
    std::size_t count = 0;
    for (; sheet_.next(); ++count) {
      if (count == rows_.size()) rows_.emplace_back();
      read_row(rows_[count].update);
      rows_[count].line = sheet_.line();
    }
    sheet_.settle_marks(first_block_);
    const auto rows = std::span(rows_).first(count);
    set_errors(rows);
    if (cut_short && count > 0) distrust_last_cell(rows.back().update);
    for (const auto& [update, line] : rows) {
      try {
        take(update);
      } catch (const BadInput& error) {
        throw BadInput({sheet_.place().file, line}, error.what(), error.remedies());
      }
    }
    return count;
  }

 private:
  struct Row {
    LoggedUpdate update;
    std::size_t line = 0;
  };

  Rounded number(Role role, Digits& digits) {
    const double value = sheet_.number(sheet_.filled_cell(role), names[role], digits);
    if (role != q && (!std::isfinite(value) || (role == alpha && value < 0))) {
      sheet_.fail(fmt::format("{} is {}. It must be finite{}", names[role],
                              quote(sheet_.cell(role)),
                              role == alpha ? " and at least 0" : ""));
    }
    return {value};
  }

  void read_row(LoggedUpdate& update) {
    update.state = sheet_.filled_cell(state);
    update.action = sheet_.filled_cell(action);
    update.reward = number(reward, rewards_);
    update.terminated = sheet_.flag(terminated);
    update.next_state =
        update.terminated ? sheet_.cell(next_state) : sheet_.filled_cell(next_state);
    if (sheet_.has(truncated)) update.truncated = sheet_.flag(truncated);
    if (sheet_.has(alpha)) update.alpha = number(alpha, steps_);
    if (sheet_.has(q)) update.q = number(q, entries_);
  }

  void set_errors(std::span<Row> rows) const {
    const Rounding of_entry = entries_.rounding(diagnosis::coarsest_entry);
    const Rounding of_reward = rewards_.rounding(sheet_.has(q) ? of_entry : two_decimals);
    const Rounding of_step =
        steps_.rounding(sheet_.has(q) || steps_.varies() ? of_entry : Rounding{});
    for (auto& [update, line] : rows) {
      update.reward.error = of_reward.error(update.reward.value);
      if (update.alpha) update.alpha->error = of_step.error(update.alpha->value);
      if (update.q) update.q->error = of_entry.error(update.q->value);
    }
  }

  // A program that was stopped may have written only the first digits.
  void distrust_last_cell(LoggedUpdate& update) const {
    constexpr double any = std::numeric_limits<double>::max();
    if (sheet_.is_last_column(reward)) update.reward.error = any;
    if (update.alpha && sheet_.is_last_column(alpha)) update.alpha->error = any;
    if (update.q && sheet_.is_last_column(q)) update.q->error = any;
  }

  read::Source first_block_;  // Its text is gone when the next block comes.
  Sheet sheet_;
  Digits rewards_{true};
  Digits steps_;
  Digits entries_;
  std::vector<Row> rows_;
};

}  // namespace

void read_log(std::istream& log, const std::string& name,
              const std::function<void(const LoggedUpdate&)>& take,
              const Progress& progress, std::uintmax_t bytes) {
  Blocks blocks(log, name);
  std::string_view block = blocks.next();
  LogReader reader(diagnosis::source_of(block, name, "log"));
  std::size_t rows = 0;
  while (true) {
    rows += reader.give_block(take, !block.empty() && !read::is_line_end(block.back()));
    if (blocks.done()) break;
    const auto done = static_cast<double>(blocks.bytes_read());
    if (progress && !progress(bytes == 0 ? 0 : done / static_cast<double>(bytes))) return;
    block = blocks.next();
    reader.continue_with(block);
  }
  if (rows == 0) throw BadInput(Place{name}, "the log has no row below its header");
}

}  // namespace qproof
