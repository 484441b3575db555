// What the reader of a format works on.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "qproof/builder.hpp"
#include "qproof/read.hpp"
#include "qproof/text.hpp"
#include "read/source.hpp"

namespace qproof::read {

template <Field T>
class Reading {
 public:
  Reading(const Source& source, const ReadOptions& options)
      : source(source), options(options), builder(empty_builder()) {}

  const Source& source;
  const ReadOptions& options;
  ModelBuilder<T> builder;
  ModelFile<T> file{};  // What the file says beside its model.

  // The start states and their probabilities, which wait for the states to be numbered.
  std::vector<std::pair<std::string, T>> named_start{};

  bool rewarded() const { return !options.for_reachability; }

  ModelBuilder<T> empty_builder() const {
    const auto locate = [&text = source](std::optional<std::size_t> position) {
      return text.place_of(position);
    };
    return ModelBuilder<T>({options.normalize, options.for_reachability, locate});
  }

  // Errors are at the start of this part of the text, until the next call.
  void move_to(std::string_view part) {
    at_ = part.data();
    builder.set_position(at_ - source.text().data());
  }

  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    source.fail(at_, format, std::forward<Args>(args)...);
  }

  // `what` says which number `text` should be, for the message if it is none.
  T number(std::string_view text, std::string_view what) const {
    auto parsed = parse_number<T>(text);
    if (!parsed) {
      fail(
          "the {} {} is not a number that can be used. Write a finite decimal or a "
          "fraction, such as 0.25, 1e-3 or 1/3",
          what, quote(text));
    }
    return *std::move(parsed);
  }

  // The outcomes of a pair mostly repeat one reward, which is then parsed once.
  const T& reward(std::string_view text) {
    if (text != last_reward_text_) {
      last_reward_ = number(text, "reward");
      last_reward_text_ = text;
    }
    return last_reward_;
  }

 private:
  const char* at_ = nullptr;
  std::string last_reward_text_ = "0";
  T last_reward_ = 0;
};

template <Field T>
void read_csv(Reading<T>& reading);
template <Field T>
void read_json(Reading<T>& reading);
template <Field T>
void read_drn(Reading<T>& reading);

}  // namespace qproof::read
