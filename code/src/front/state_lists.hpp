// The states that an option such as --terminal lists.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "front/options.hpp"
#include "qproof/lookup.hpp"

namespace qproof::front {

using Labels = std::map<std::string, std::vector<State>, std::less<>>;

// A word that an option takes for a set of states.
struct Keyword {
  std::string_view word;
  std::vector<State> states;
};

// The words for the states of one model: their names, and the labels of its file.
struct Vocabulary {
  StateIndex names;
  const Labels& labels;
  std::string example;

  // The states of all the comma-separated lists given for `option`, in increasing order.
  std::vector<State> listed(const Arguments& arguments, const Option& option,
                            const Keyword& keyword) const;
};

}  // namespace qproof::front
