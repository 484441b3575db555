// A Q-table as an array, in NumPy's binary format or as text, or as a list of entries.
#include <fmt/format.h>
#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <regex>

#include "diagnose/sheet.hpp"
#include "model/any_double.hpp"
#include "qproof/records.hpp"
#include "qproof/text.hpp"

namespace qproof {
namespace {

using diagnosis::Digits;
using diagnosis::Sheet;

enum Role : std::size_t { state, action, q };

constexpr std::array<std::string_view, 3> names{"state", "action", "q"};
constexpr std::array<std::string_view, 3> spellings{" state s ", " action a ",
                                                    " q qvalue value "};

constexpr std::string_view npy_mark = "\x93NUMPY";

template <class T>
T little_endian(const char* bytes) {
  return boost::endian::endian_load<T, sizeof(T), boost::endian::order::little>(
      reinterpret_cast<const unsigned char*>(bytes));
}

double npy_number(const char* bytes, bool whole, std::size_t size) {
  if (!whole)
    return size == 4 ? little_endian<float>(bytes) : little_endian<double>(bytes);
  return static_cast<double>(size == 4 ? little_endian<std::int32_t>(bytes)
                                       : little_endian<std::int64_t>(bytes));
}

// The mark, a version, the length of a Python dict, the dict, and the numbers. NumPy
// writes version 1 for every array of plain numbers.
SavedTable parse_npy(std::string_view bytes, const std::string& name) {
  constexpr std::size_t preamble = 10;
  constexpr std::size_t longest_dict = 256;
  const std::size_t length =
      bytes.size() < preamble ? 0 : little_endian<std::uint16_t>(&bytes[preamble - 2]);
  const std::string dict(
      bytes.substr(std::min(preamble, bytes.size()), std::min(length, longest_dict)));
  static const std::regex form(
      R"(^\{'descr': '<([fi])([48])', 'fortran_order': (True|False), )"
      R"('shape': \(([1-9]\d{0,8}), ([1-9]\d{0,8})\))");
  std::smatch match;
  if (!std::regex_search(dict, match, form)) {
    throw BadInput(Place{name},
                   "the array is not one of plain numbers with two axes, states and "
                   "actions. Save Q.reshape(-1, actions).astype(float)");
  }
  const bool whole = match[1] == "i";
  const std::size_t size = std::stoul(match[2]);
  const bool by_columns = match[3] == "True";
  const std::size_t rows = std::stoul(match[4]);
  const std::size_t columns = std::stoul(match[5]);
  if (bytes.size() != preamble + length + std::uint64_t{rows} * columns * size) {
    throw BadInput(Place{name},
                   fmt::format("the file does not have the length of {} by {} numbers. "
                               "Save the array again, alone",
                               rows, columns));
  }
  SavedTable table{name, {}, columns};
  for (std::size_t k = 0; k < rows * columns; ++k) {
    const std::size_t stored = by_columns ? k % columns * rows + k / columns : k;
    table.entries.push_back(
        {npy_number(&bytes[preamble + length + stored * size], whole, size)});
  }
  return table;
}

void read_list(Sheet& sheet, SavedTable& table, Digits& digits) {
  while (sheet.next()) {
    table.keys.push_back(
        {std::string(sheet.filled_cell(state)), std::string(sheet.filled_cell(action))});
    table.entries.push_back({sheet.number(sheet.filled_cell(q), names[q], digits)});
  }
}

// The first that the first row holds.
char delimiter_of(std::string_view text) {
  std::string_view line;
  while (!text.empty() && (line.empty() || line.starts_with('#'))) {
    line = read::trim(read::take_line(text));
  }
  for (const char delimiter : {';', '\t', ','}) {
    if (line.find(delimiter) != std::string_view::npos) return delimiter;
  }
  return ' ';
}

void read_array(Sheet& sheet, SavedTable& table, Digits& digits) {
  while (sheet.next()) {
    const auto& cells = sheet.cells();
    if (table.columns == 0 && !std::ranges::any_of(cells, [](std::string_view cell) {
          return cell.find_first_of("0123456789") == 0 || cell.starts_with('-') ||
                 parse_double(cell);
        })) {
      sheet.fail(
          "this is neither a row of numbers nor the header state,action,q. Write the "
          "table with numpy.save or numpy.savetxt");
    }
    if (table.columns == 0) table.columns = cells.size();
    if (cells.size() != table.columns) {
      sheet.fail(
          fmt::format("the row has {} numbers and the first has {}. Write -inf for "
                      "an action that a state lacks",
                      cells.size(), table.columns));
    }
    for (const auto cell : cells) {
      table.entries.push_back({sheet.number(cell, "an entry", digits)});
    }
  }
}

}  // namespace

SavedTable parse_table(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with(npy_mark)) return parse_npy(bytes, name);
  if (bytes.starts_with("PK\3\4") || bytes.starts_with('\x80')) {
    throw BadInput(Place{name},
                   "the file is an archive, a workbook or a pickle. Write the table with "
                   "numpy.save or numpy.savetxt, or as CSV");
  }
  const read::Source source = diagnosis::source_of(bytes, name, "table");
  SavedTable table{name, {}};
  Digits digits;
  const auto header = read::likeliest_header(source.text(), spellings);
  const bool is_list = header.named >= 2;
  Sheet sheet = is_list ? Sheet(source, header, spellings, names, names.size())
                        : Sheet(source, delimiter_of(source.text()));
  (is_list ? read_list : read_array)(sheet, table, digits);
  sheet.settle_marks(source);
  if (table.entries.empty()) throw BadInput(Place{name}, "the table has no entry");
  const auto rounding = digits.rounding(diagnosis::coarsest_entry);
  for (Rounded& entry : table.entries) entry.error = rounding.error(entry.value);
  return table;
}

}  // namespace qproof
