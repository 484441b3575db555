// Gymnasium's env.unwrapped.P, as json.dump writes it: alone, or wrapped in an object
// beside the start and the horizon.
#include <boost/json/basic_parser_impl.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <set>
#include <string>

#include "qproof/rational.hpp"
#include "read/formats.hpp"
#include "read/reading.hpp"

namespace qproof::read {
namespace {

namespace json = boost::json;
using Text = std::string_view;
using Code = boost::system::error_code;

constexpr Text shape =
    R"(The shape is {"state": {"action": [[probability, next state, reward, terminated], )"
    R"(...]}})";

constexpr Text wrapped_shape =
    R"(The shape is {"P": TABLE, "start": {"state": probability, ...}, "horizon": 100})";

bool is_member(Text key) { return key == "P" || key == "start" || key == "horizon"; }

// A state may be named like a member of the wrapper, so only the nesting below the first
// key tells the two apart. This says that the text must be read again, as a wrapper.
struct Wrapped {};

// Follows the parser down the table. It takes numbers as text, so that none is rounded.
template <Field T>
class TableHandler {
 public:
  static constexpr std::size_t max_array_size = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t max_object_size = max_array_size;
  static constexpr std::size_t max_string_size = max_array_size;
  static constexpr std::size_t max_key_size = max_array_size;

  TableHandler(Reading<T>& reading, bool wrapped)
      : reading_(reading), wrapped_(wrapped) {}

  bool on_object_begin(Code&) {
    if (level_ == Level::document) return enter(wrapped_ ? Level::wrapper : Level::table);
    if (level_ == Level::wrapper && key_ == "P") return enter(Level::table);
    if (level_ == Level::wrapper && key_ == "start") return enter(Level::start);
    if (level_ != Level::table) refuse_shape();
    return enter(Level::state);
  }

  bool on_object_end(std::size_t, Code&) {
    return enter(level_ == Level::state ? Level::table : Level::wrapper);
  }

  bool on_array_begin(Code&) {
    if (level_ != Level::state && level_ != Level::action) refuse_shape();
    may_be_wrapped_ = false;
    return enter(level_ == Level::state ? Level::action : Level::outcome);
  }

  bool on_array_end(std::size_t, Code&) {
    if (level_ == Level::outcome) add_outcome();
    return enter(level_ == Level::outcome ? Level::action : Level::state);
  }

  bool on_key(Text last, std::size_t, Code&) {
    const Text name = whole(last);
    if (level_ == Level::state) {
      reading_.builder.open_action(name);
    } else if (level_ == Level::table) {
      open_state(name);
    } else {
      key_ = name;
      if (level_ == Level::wrapper &&
          !(is_member(name) && members_.insert(key_).second)) {
        reading_.fail("the key {} is unknown or repeated. {}", quote(name),
                      wrapped_shape);
      }
    }
    return true;
  }

  bool on_string(Text last, std::size_t, Code&) {
    const Text text = whole(last);
    return entry(entries_ < strings_.size() ? Text(strings_[entries_] = text) : text);
  }
  bool on_int64(std::int64_t, Text text, Code&) { return number(text); }
  bool on_uint64(std::uint64_t, Text text, Code&) { return number(text); }
  bool on_double(double, Text text, Code&) { return number(text); }
  bool on_bool(bool value, Code&) { return literal(value ? "true" : "false"); }
  bool on_null(Code&) { return literal("null"); }

  // Text with an escape in it comes in parts.
  bool on_key_part(Text text, std::size_t, Code&) { return part(text); }
  bool on_string_part(Text text, std::size_t, Code&) { return part(text); }

  bool on_number_part(Text, Code&) { return true; }
  bool on_document_begin(Code&) { return true; }
  bool on_document_end(Code&) { return true; }
  bool on_comment_part(Text, Code&) { return true; }
  bool on_comment(Text, Code&) { return true; }

 private:
  // What the parser is inside of.
  enum class Level { document, wrapper, start, table, state, action, outcome };

  [[noreturn]] void refuse_shape() const {
    if (may_be_wrapped_) throw Wrapped{};
    if (level_ == Level::wrapper || level_ == Level::start) {
      reading_.fail("{} has the wrong kind of value. {}", quote(key_), wrapped_shape);
    }
    if (level_ == Level::outcome) {
      reading_.fail("the outcome does not have four plain entries. {}", shape);
    }
    reading_.fail("this is not a table of transitions. {}{}{}", shape,
                  level_ == Level::document ? ". " : "",
                  level_ == Level::document ? arrays_remedy : "");
  }

  bool enter(Level level) {
    level_ = level;
    return true;
  }

  void open_state(Text name) {
    if (states_ == 0) may_be_wrapped_ = !wrapped_ && is_member(name);
    if (reading_.builder.open_state(name) != states_++) {
      reading_.fail("the state {} is listed twice. Keep one", quote(name));
    }
  }

  // A plain value outside the table. Python writes null for a part that it lacks.
  void read_setting(Text text) {
    if (level_ == Level::start) {
      reading_.named_start.emplace_back(key_, reading_.number(text, "probability"));
      return;
    }
    if (level_ == Level::wrapper && text == "null") return;
    if (level_ != Level::wrapper || key_ != "horizon") refuse_shape();
    const Rational steps = parse_number<Rational>(text).value_or(0);
    if (denominator(steps) != 1 || steps < 1 ||
        steps > std::numeric_limits<std::uint64_t>::max()) {
      reading_.fail("the horizon is {}. Write a whole number from 1, or null",
                    quote(text));
    }
    reading_.file.horizon = static_cast<std::uint64_t>(numerator(steps));
  }

  // The parser gives no position, but most of the text that it hands over is the file's.
  void follow(Text text) {
    const Text file = reading_.source.text();
    if (std::less_equal()(file.data(), text.data()) &&
        std::less()(text.data(), file.data() + file.size())) {
      reading_.move_to(text);
    }
  }

  bool part(Text text) {
    follow(text);
    parts_ += text;
    return true;
  }

  Text whole(Text last) {
    follow(last);
    if (parts_.empty()) return last;
    joined_ = std::exchange(parts_, {}).append(last);
    return joined_;
  }

  bool entry(Text text) {
    if (level_ != Level::outcome) {
      read_setting(text);
    } else {
      if (entries_ == outcome_.size()) refuse_shape();
      outcome_[entries_++] = text;
    }
    return true;
  }

  bool literal(Text text) { return entry(entries_ == 1 ? Text() : text); }

  bool number(Text text) {
    if (entries_ != 1) {
      follow(text);
      return entry(text);
    }
    if (text.ends_with(".0")) text.remove_suffix(2);
    // NaN and Infinity name no state.
    return entry(text.back() > '9' ? Text() : text);
  }

  void add_outcome() {
    if (entries_ != outcome_.size()) refuse_shape();
    const auto& [probability, next, reward, terminated] = outcome_;
    const bool ends = terminated == "true" || terminated == "1";
    if (!ends && terminated != "false" && terminated != "0") {
      reading_.fail("terminated is {}, not true or false. {}", quote(terminated), shape);
    }
    if (!ends && next.empty())
      reading_.fail("the outcome names no next state. {}", shape);
    const Text typed = reading_.rewarded() ? reward : "0";
    reading_.builder.add({reading_.number(probability, "probability"),
                          reading_.reward(typed), next, ends, typed});
    entries_ = 0;
  }

  Reading<T>& reading_;
  bool wrapped_;
  bool may_be_wrapped_ = false;
  std::set<std::string> members_;  // Of the wrapper, so far.
  std::string key_;                // The last one outside the table.
  Level level_ = Level::document;
  State states_ = 0;
  std::string parts_;
  std::string joined_;
  std::array<Text, 4> outcome_;
  std::array<std::string, 4> strings_;  // What the entries that are strings point to.
  std::size_t entries_ = 0;
};

// `rest` is the text that the parser could not take.
[[noreturn]] void refuse_syntax(const Source& source, Text rest, bool cut_short) {
  if (cut_short) {
    source.fail(&source.text().back(),
                "the JSON is cut short (json.dump stops at a NumPy integer unless it is "
                "given default=lambda x: x.item()). {}",
                shape);
  }
  const Text before = source.text().substr(0, source.text().size() - rest.size());
  const bool bare_key = before.find('"') == Text::npos && before.find('{') != Text::npos;
  const bool python =
      bare_key ||
      std::ranges::any_of(std::array{"'", "(", "True", "False", "None", "np."},
                          [&](Text word) { return rest.starts_with(word); });
  source.fail(
      std::to_address(rest.begin()), "the JSON is malformed near {}. {}", quote(rest),
      python ? "It looks like Python's repr, as print and str write it. Write the "
               "table with json.dump(P, file, default=lambda x: x.item())"
             : shape);
}

template <Field T>
void parse(Reading<T>& reading, bool wrapped) {
  json::parse_options options;
  options.numbers = json::number_precision::none;
  options.allow_infinity_and_nan = true;  // Python writes them, and a message names them.
  json::basic_parser<TableHandler<T>> parser(options, reading, wrapped);
  const Text text = reading.source.text();
  Code error;
  const std::size_t taken = parser.write_some(false, text.data(), text.size(), error);
  if (error || taken < text.size()) {
    refuse_syntax(reading.source, text.substr(taken), error == json::error::incomplete);
  }
}

}  // namespace

template <Field T>
void read_json(Reading<T>& reading) {
  try {
    parse(reading, false);
  } catch (const Wrapped&) {
    reading.builder = reading.empty_builder();
    parse(reading, true);
  }
}

template void read_json(Reading<double>&);
template void read_json(Reading<Rational>&);

}  // namespace qproof::read
