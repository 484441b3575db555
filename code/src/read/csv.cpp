// One outcome a row, in columns that a header names.
#include <algorithm>
#include <optional>
#include <set>

#include "qproof/rational.hpp"
#include "read/comments.hpp"
#include "read/decimals.hpp"
#include "read/header.hpp"
#include "read/reading.hpp"

namespace qproof::read {
namespace {

using Text = std::string_view;

template <Field T>
class CsvReader {
 public:
  explicit CsvReader(Reading<T>& reading)
      : reading_(reading),
        header_(find_header(reading.source, reading_.rewarded())),
        rows_(header_.rows),
        decimals_(rows_.delimiter()) {}

  void read() {
    while (!rows_.done()) {
      row_ = rows_.rest();
      reading_.move_to(row_);
      if (skip_comment()) continue;
      if (!rows_.next()) {
        reading_.fail(
            "the quotes of this row do not pair up. Put a whole cell in quotes, and "
            "write a quote inside it twice");
      }
      const auto& cells = rows_.cells();
      if (cells.size() > 1 || (cells.size() == 1 && !cells[0].starts_with('#')))
        add_row();
    }
    decimals_.refuse_if_ambiguous(reading_.source);
    record_caveats();
  }

 private:
  bool skip_comment() {
    Text after = row_;
    rows_.skip_padding(after);
    if (!after.starts_with('#')) return false;
    const Text line = trim(take_line(after));
    const auto delimiter = line.find(rows_.delimiter());
    if (delimiter != Text::npos) {
      if (!comment_rule_) comment_rule_.emplace(header_);
      const Text first = trim(line.substr(0, delimiter));
      const auto verdict = comment_rule_->judge(first);
      if (verdict == CommentRule::Verdict::data) return false;
      if (verdict == CommentRule::Verdict::commented_row) commented_.emplace_back(line);
      if (verdict == CommentRule::Verdict::ambiguous) {
        reading_.fail(
            "{} may be a name, or start a comment. Put a name in quotes, or a space "
            "after the # of a comment",
            quote(first));
      }
    }
    rows_ = Rows(after, rows_.delimiter());
    return true;
  }

  Text cell(ColumnRole role) const {
    const Text text = rows_.cell(header_.position[role]);
    if (text.empty()) {
      reading_.fail("the cell {} is empty or missing. Fill it in, or remove the row. {}",
                    role_names[role], csv_shape);
    }
    return text;
  }

  Text plain(ColumnRole role) {
    return decimals_.plain(&row_.front(), cell(role), role == reward);
  }

  bool ends_episode() {
    if (header_.position[terminal] == no_column) return false;
    const Text flag = rows_.cell(header_.position[terminal]);
    if (flag.empty() && !blank_flags_ && rows_.done() && !is_line_end(row_.back())) {
      reading_.fail(
          "the file stops before the cell terminal, and may be cut short. Fill the cell "
          "in");
    }
    blank_flags_ |= flag.empty();
    const auto ends = truth(flag);
    if (!ends)
      reading_.fail("terminal is {}. Write true or false, or 1 or 0", quote(flag));
    return *ends;
  }

  // Whether an unused cell says more than "none".
  bool may_be_noisy() {
    bool noisy = false;
    for (const UnusedColumn& column : header_.unused) {
      const Text text = rows_.cell(column.position);
      if (column.annotates || text.find_first_not_of("0.,") == Text::npos) continue;
      noise_columns_.insert(column.name);
      noisy = true;
    }
    return noisy;
  }

  void add_row() {
    if (rows_.cells().size() > header_.width) {
      reading_.fail(
          "the row has {} cells and the header {}. Quote a name that holds the "
          "delimiter; with decimal commas, separate the cells by semicolons",
          rows_.cells().size(), header_.width);
    }
    reading_.builder.open_state(cell(state));
    reading_.builder.open_action(cell(action));
    T chance = reading_.number(plain(probability), "probability");
    const Text typed = reading_.rewarded() ? plain(reward) : "0";
    T payment = reading_.reward(typed);
    const bool ends = ends_episode();
    reading_.builder.add(
        {std::move(chance), std::move(payment),
         ends ? rows_.cell(header_.position[next_state]) : cell(next_state), ends, typed,
         reading_.rewarded() && may_be_noisy()});
  }

  void record_caveats() {
    std::vector<std::string> unused;
    for (const UnusedColumn& column : header_.unused) {
      if (!noise_columns_.contains(column.name)) unused.push_back(column.name);
    }
    const auto record = [&](Caveat::Kind kind, const auto& names) {
      if (!names.empty())
        reading_.file.caveats.push_back({kind, {names.begin(), names.end()}});
    };
    record(Caveat::Kind::unused_columns, unused);
    record(Caveat::Kind::noise_columns, noise_columns_);
    record(Caveat::Kind::commented_rows, commented_);
  }

  Reading<T>& reading_;
  const Header header_;
  Rows rows_;
  Text row_;  // The text from the current row on.
  Decimals decimals_;
  std::optional<CommentRule> comment_rule_;  // Made when a row first needs it.
  bool blank_flags_ = false;
  std::set<std::string> noise_columns_;
  std::vector<std::string> commented_;
};

}  // namespace

template <Field T>
void read_csv(Reading<T>& reading) {
  CsvReader<T>(reading).read();
}

template void read_csv(Reading<double>&);
template void read_csv(Reading<Rational>&);

}  // namespace qproof::read
