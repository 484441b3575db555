#include "front/options.hpp"

#include <fmt/ranges.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>

#include <algorithm>
#include <cctype>
#include <limits>

#include "qproof/rational.hpp"
#include "qproof/text.hpp"

namespace qproof::front {

std::string for_shell(const std::string& word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("+,-./_").find(static_cast<char>(c)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  return "'" + boost::replace_all_copy(printable(word), "'", R"('\'')") + "'";
}

const Option& option_for(Setting setting) {
  static const std::map<Setting, Option> options{
      {Setting::discount, option::gamma},
      {Setting::minimize, option::minimize},
      {Setting::reach, option::reach},
      {Setting::terminal, option::terminal},
      {Setting::reward, option::reward},
      {Setting::normalize, option::normalize},
      {Setting::tolerance, option::tolerance},
      {Setting::exact, option::exact},
      {Setting::step, option::step},
      {Setting::explore, option::explore},
      {Setting::start, option::start},
      {Setting::horizon, option::horizon},
      {Setting::softmax, option::softmax},
      {Setting::ties, option::ties},
      {Setting::truncation, option::truncation},
      {Setting::rule, option::rule}};
  return options.at(setting);
}

std::string typed(const Change& change) {
  const Option& option = option_for(change.setting);
  if (!change.value) return fmt::format("without {}", option.name);
  if (option.value.empty()) return std::string(option.name);
  return fmt::format(
      "{} {}", option.name,
      change.value->empty() ? std::string(option.value) : for_shell(*change.value));
}

std::string sentence(const BadInput& error) {
  if (error.remedies().empty()) return error.what();
  std::vector<std::string> remedies;
  std::ranges::transform(error.remedies(), std::back_inserter(remedies), typed);
  return fmt::format("{}. Try {}", error.what(), fmt::join(remedies, ", or "));
}

void Arguments::add(const Option& option, std::string text) {
  texts_[option.name].push_back(std::move(text));
}

std::vector<std::string> Arguments::texts(const Option& option) const {
  return has(option) ? texts_.at(option.name) : std::vector<std::string>{};
}

std::optional<std::string> Arguments::text(const Option& option) const {
  if (!has(option)) return std::nullopt;
  return texts_.at(option.name).back();
}

std::optional<std::uint64_t> Arguments::count(const Option& option,
                                              std::uint64_t least) const {
  const auto given = text(option);
  if (!given) return std::nullopt;
  const auto number = parse_number<Rational>(boost::replace_all_copy(*given, "_", ""));
  if (!number || denominator(*number) != 1 || *number < least ||
      *number > std::numeric_limits<std::uint64_t>::max()) {
    throw BadInput(fmt::format("{}: {} is not a whole number from {} to 2^64 - 1",
                               option.name, quote(*given), least));
  }
  return static_cast<std::uint64_t>(numerator(*number));
}

std::size_t Arguments::choice(const Option& option) const {
  std::vector<std::string> words;
  boost::split(words, option.value, [](char c) { return c == '|'; });
  const std::string given = text(option).value_or(words.front());
  const auto found = std::ranges::find(words, boost::to_lower_copy(given));
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  throw BadInput(fmt::format("{} is {}. Write {}", option.name, quote(given),
                             fmt::join(words, " or ")));
}

}  // namespace qproof::front
