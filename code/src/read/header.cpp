#include "read/header.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "qproof/text.hpp"
#include "read/formats.hpp"

namespace qproof::read {
namespace {

constexpr int rows_searched = 100;

constexpr std::array<std::string_view, 6> spellings{
    " state s idstatefrom statefrom from fromstate currentstate source sourcestate src ",
    " action a idaction act ",
    " nextstate sprime stateprime snext statenext next idstateto stateto to tostate "
    "newstate successor target targetstate destination dst ",
    " probability p prob pr transitionprobability transitionprob ",
    " reward r rewards rew ",
    " terminal terminated done isterminal isdone terminates "};

// Any other unused column may hold the noise of a reward, under a name that no list has.
constexpr std::string_view annotations =
    "  id index idx row rowid no nr unnamed0 name label note notes comment comments "
    "remark remarks description statename actionname nextstatename ";

std::optional<std::size_t> role_of(std::string_view cell, Spellings roles = spellings) {
  const std::string word = spelling(cell);
  for (std::size_t role = 0; role < roles.size(); ++role) {
    if (roles[role].find(word) != std::string_view::npos) return role;
  }
  return std::nullopt;
}

// A row of data can name two roles by chance, as "s,a,s,1,0" does.
bool is_header(const HeaderRow& row) {
  const auto spelt_out = [](const std::string& cell) {
    return cell.size() > 4 && role_of(cell);
  };
  return row.named >= 3 ||
         (row.cells.size() > 1 && std::ranges::any_of(row.cells, spelt_out));
}

// Whether every row has one cell more than the header, and starts with its number.
bool has_row_names(Rows rows, std::size_t width) {
  // Between commas and without R's quotes, a decimal comma is as likely a cause.
  if (rows.delimiter() == ',' && !rows.rest().starts_with('"')) return false;
  std::size_t count = 0;
  while (!rows.done()) {
    if (!rows.next()) return false;
    if (rows.cells().empty()) continue;
    if (rows.cells().size() != width + 1 || rows.cell(0) != std::to_string(++count)) {
      return false;
    }
  }
  return count > 0;
}

void require_roles(const Source& source, const char* at, const Header& header,
                   bool needs_reward) {
  std::vector<std::string_view> missing;
  for (const ColumnRole role : {state, action, next_state, probability, reward}) {
    if (header.position[role] == no_column && (role != reward || needs_reward)) {
      missing.push_back(role_names[role]);
    }
  }
  if (missing.empty()) return;
  if (missing[0] == role_names[reward]) {
    throw BadInput(source.place(at),
                   "the header has no column reward. Add one, or ask for the chance of "
                   "entering some states",
                   {{Setting::reach}});
  }
  source.fail(
      at, "the header has no column {}. {}{}", fmt::join(missing, ", "),
      missing[0] == role_names[probability]
          ? "A log of sampled transitions is not a model: list each outcome once, "
            "with its probability. "
          : "",
      csv_shape);
}

}  // namespace

std::string spelling(std::string_view cell) {
  std::string word = " ";
  for (const unsigned char c : cell) {
    if (c == '\'') word += "prime";
    if (std::isalnum(c) != 0 || c > 127) word += static_cast<char>(std::tolower(c));
  }
  return word + ' ';
}

HeaderRow likeliest_header(std::string_view text, Spellings roles) {
  HeaderRow best{Rows(text, ',')};
  for (const char delimiter : {',', ';', '\t'}) {
    Rows rows(text, delimiter);
    for (int seen = 0; seen < rows_searched && !rows.done(); ++seen) {
      const char* at = rows.rest().data();
      if (!rows.next()) continue;
      std::vector<char> found(roles.size());
      for (const auto cell : rows.cells()) {
        if (const auto role = role_of(cell, roles)) found[*role] = 1;
      }
      if (const auto named = std::ranges::count(found, 1); named > best.named) {
        best = {rows, at, {rows.cells().begin(), rows.cells().end()}, named};
      }
    }
  }
  return best;
}

Header find_header(const Source& source, bool needs_reward) {
  HeaderRow row = likeliest_header(source.text(), spellings);
  if (!is_header(row)) {
    refuse_known_text(source);
    source.fail(
        nullptr,
        "no header names the columns, between commas, semicolons or tabs, and the "
        "text is neither JSON nor DRN. {}",
        csv_shape);
  }
  // R's write.table gives the column of row numbers no cell in the header.
  if (has_row_names(row.rows, row.cells.size())) row.cells.emplace(row.cells.begin());
  Header header{row.rows, row.cells.size()};
  header.position.fill(no_column);
  for (std::size_t k = 0; k < row.cells.size(); ++k) {
    const std::string& name = row.cells[k];
    if (const auto role = role_of(name)) {
      if (const auto earlier = std::exchange(header.position[*role], k);
          earlier != no_column) {
        source.fail(row.at, "the columns {} and {} both mean {}. Rename or remove one",
                    quote(row.cells[earlier]), quote(name), role_names[*role]);
      }
    } else if (!name.empty()) {
      header.unused.push_back(
          {name, k, annotations.find(spelling(name)) != std::string_view::npos});
    }
  }
  require_roles(source, row.at, header, needs_reward);
  return header;
}

}  // namespace qproof::read
