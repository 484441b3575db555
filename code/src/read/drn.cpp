// Storm's explicit format.
#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <set>

#include "qproof/rational.hpp"
#include "qproof/text.hpp"
#include "read/reading.hpp"
#include "read/reward_models.hpp"

namespace qproof::read {
namespace {

using Text = std::string_view;

// Removes the first word from `text` and returns it. A word in quotes may hold spaces.
Text take_word(Text& text) {
  const auto from = text.starts_with('"') ? text.find('"', 1) : 0;
  const Text word = text.substr(0, text.find_first_of(" \t", from));
  text = trim(text.substr(word.size()));
  return word;
}

// What stands before and after the first `separator`.
std::pair<Text, Text> split(Text text, char separator) {
  const auto at = std::min(text.find(separator), text.size());
  return {trim(text.substr(0, at)), trim(text.substr(std::min(at + 1, text.size())))};
}

template <Field T>
class DrnReader {
 public:
  explicit DrnReader(Reading<T>& reading)
      : reading_(reading), rest_(reading.source.text()) {}

  void read() {
    read_header();
    while (next_line()) {
      Text after = line_;
      const Text word = line_[0] > '9' ? take_word(after) : Text();
      if (word == "state") {
        read_state(after);
      } else if (word == "action") {
        read_action(after);
      } else {
        read_transition();
      }
    }
    if (states_ != declared_states_ || choices_ != declared_choices_.value_or(choices_)) {
      fail(
          "the file ends after {} states and {} choices, but its header promises {} and "
          "{}. It may be cut short: export it again",
          states_, choices_, declared_states_, declared_choices_.value_or(choices_));
    }
    if (!reward_index_ && reading_.rewarded()) choose_reward_model(0);
  }

 private:
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    reading_.fail(format, std::forward<Args>(args)...);
  }

  bool next_line() {
    while (!rest_.empty()) {
      const Text line = trim(take_line(rest_));
      if (line.empty() || line.starts_with("//")) continue;
      line_ = line;
      reading_.move_to(line);
      return true;
    }
    return false;
  }

  std::uint64_t whole_number(Text text, Text what) const {
    std::uint64_t n = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), n);
    if (error != std::errc() || stop != text.data() + text.size()) {
      fail("{} is {}. Write a whole number", what, quote(text));
    }
    return n;
  }

  void read_header() {
    Text key;
    while (next_line() && line_ != "@model") {
      Text value = line_;
      if (line_.starts_with('@')) std::tie(key, value) = split(line_, ':');
      if (Text next = rest_; line_ == "@reward_models") reward_line_ = take_line(next);
      if (!value.empty()) read_header_value(key, value);
    }
    if (line_ != "@model" || !typed_ || declared_states_ == 0) {
      fail(
          "a DRN file starts with @type, @nr_states and @model, and one is missing. It "
          "may be cut short: export it again");
    }
  }

  void read_header_value(Text key, Text value) {
    if (key == "@type") {
      typed_ = value == "MDP" || value == "DTMC";
      if (!typed_) fail("the model is a {}. Export an MDP or a DTMC", quote(value));
    } else if (key == "@parameters" ||
               (key == "@value_type" && value != "double" && value != "rational")) {
      fail(
          "{} is {}, but the probabilities must be constants. Give them values, then "
          "export the model again",
          key, quote(value));
    } else if (key == "@reward_models") {
      while (!value.empty()) reward_models_.push_back(take_word(value));
    } else if (key == "@nr_states") {
      declared_states_ = whole_number(value, key);
    } else if (key == "@nr_choices") {
      declared_choices_ = whole_number(value, key);
    } else if (key == "@placeholders") {
      placeholders_.insert(split(value, ':'));
    } else if (key != "@value_type") {
      fail(
          "{} does not belong in the header of a DRN file, which has @type, @parameters, "
          "@reward_models, @nr_states, @nr_choices and then @model",
          quote(line_));
    }
  }

  // The first list of rewards shows whether some models have no name.
  void choose_reward_model(std::size_t listed) {
    if (listed > reward_models_.size()) add_unnamed(reward_models_, reward_line_, listed);
    reward_index_ =
        chosen_reward_model(reading_.source, reward_models_, reading_.options.reward);
  }

  Text resolve(Text value) const {
    const auto found = placeholders_.find(value);
    return found == placeholders_.end() ? value : found->second;
  }

  // Removes "[r1, r2]" from the front of `text` and returns the chosen one.
  Text take_reward(Text& text) {
    if (!text.starts_with('[')) return "0";
    if (text.find(']') == Text::npos) fail("the list of rewards lacks its ]. Close it");
    auto [list, after] = split(text.substr(1), ']');
    text = after;
    if (!reading_.rewarded()) return "0";
    const std::size_t listed = std::ranges::count(list, ',') + 1;
    if (!reward_index_) choose_reward_model(listed);
    if (listed > std::max<std::size_t>(1, reward_models_.size())) {
      fail("{} lists {} rewards, but @reward_models names {}. Name each one there",
           quote(list), listed, reward_models_.size());
    }
    for (std::size_t k = 0; k < reward_index_.value_or(0); ++k)
      list = split(list, ',').second;
    return list.empty() ? "0" : resolve(split(list, ',').first);
  }

  void read_state(Text text) {
    const Text id = take_word(text);
    if (whole_number(id, "the state") != states_) {
      fail("this is state {}, where state {} is due. Number the states from 0 in order",
           id, states_);
    }
    const State state = reading_.builder.open_state(std::to_string(states_++));
    state_reward_ = take_reward(text);
    of_state_ = reading_.number(state_reward_, "reward");
    while (!text.empty()) add_label(state, take_word(text));
    action_names_.clear();
  }

  void add_label(State state, Text label) {
    if (label.starts_with('[')) fail("the rewards follow a label. Put them before it");
    if (label.size() > 2 && label.starts_with('"') && label.ends_with('"')) {
      label = label.substr(1, label.size() - 2);
    }
    std::vector<State>& states = reading_.file.labels[composed(label)];
    if (!states.empty() && states.back() == state) return;
    states.push_back(state);
    if (label == "init") reading_.file.start.push_back(state);
  }

  void read_action(Text text) {
    if (states_ == 0) fail("an action comes before any state. Put \"state 0\" above it");
    // Rewards stand last, so a name may hold spaces and brackets.
    const auto bracket = text.rfind('[');
    const bool has_list =
        bracket != Text::npos &&
        (bracket == 0 || text[bracket - 1] == ' ' || text[bracket - 1] == '\t');
    std::string name(trim(text.substr(0, has_list ? bracket : Text::npos)));
    text = has_list ? text.substr(bracket) : Text();
    if (!has_list && bracket != Text::npos && !reward_models_.empty()) {
      fail("{} may be a name, or a name and a reward. Put a space before the reward",
           quote(name));
    }
    reward_ = step_reward(take_reward(text));

    const std::string position = std::to_string(action_names_.size());
    if (name.empty() || name == "__NOLABEL__") name = position;
    while (!action_names_.insert(composed(name)).second) name += "#" + position;
    reading_.builder.open_action(name);
    ++choices_;
  }

  T step_reward(Text action_reward) const {
    const T of_action = reading_.number(action_reward, "reward");
    if (of_state_ == 0 || of_action == 0) return of_state_ + of_action;
    // Added exactly, since two rounded rewards can cancel to a wrong one.
    const Rational sum = parse_number<Rational>(state_reward_).value_or(0) +
                         parse_number<Rational>(action_reward).value_or(0);
    if (!std::isfinite(static_cast<double>(sum))) {
      fail("the rewards of the state and the action add up past 1e308. Scale them down");
    }
    return static_cast<T>(sum);
  }

  void read_transition() {
    const auto [target, value] = split(line_, ':');
    if (action_names_.empty() || value.empty()) {
      fail(
          "{} is out of place. Write \"state ID\", under it \"action NAME\", and under "
          "that \"TARGET : PROBABILITY\"",
          quote(line_));
    }
    const std::uint64_t next = whole_number(target, "the target");
    if (next >= declared_states_) {
      fail("the target {} is no state: @nr_states is {}. Mend one of them", next,
           declared_states_);
    }
    reading_.builder.add(
        {reading_.number(resolve(value), "probability"), reward_, std::to_string(next)});
  }

  Reading<T>& reading_;
  Text rest_;
  Text line_;

  bool typed_ = false;
  std::uint64_t declared_states_ = 0;
  std::optional<std::uint64_t> declared_choices_;
  std::vector<Text> reward_models_;
  Text reward_line_;  // With its spaces.
  std::optional<std::size_t> reward_index_;
  std::map<Text, Text> placeholders_;

  std::size_t states_ = 0;
  std::size_t choices_ = 0;
  Text state_reward_;
  T of_state_ = 0;                      // Its value.
  std::set<std::string> action_names_;  // Of the open state.
  T reward_ = 0;
};

}  // namespace

template <Field T>
void read_drn(Reading<T>& reading) {
  DrnReader<T>(reading).read();
}

template void read_drn(Reading<double>&);
template void read_drn(Reading<Rational>&);

}  // namespace qproof::read
