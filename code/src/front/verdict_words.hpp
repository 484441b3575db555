// A verdict in sentences.
#pragma once

#include <string>
#include <vector>

#include "qproof/audit.hpp"
#include "qproof/verdict.hpp"

namespace qproof::front {

// A verdict, and what it is about.
struct Judged {
  const Mdp<double>& mdp;
  const Setup& setup;  // As typed.
  Verdict verdict;
  bool costs = false;  // The user's numbers are the negated rewards.
};

std::string evidence(const Judged& judged, const Judgement& judgement);

// What a remedy does. It has at least one change.
std::string advice(const Judged& judged, const Judgement& judgement);

// The changes as they are typed.
std::string typed(const std::vector<Change>& changes);

Assumption in_words(const Judged& judged, const Judgement& judgement);

// What follows from a verdict without a theorem.
std::string shortfall(const Verdict& verdict);

}  // namespace qproof::front
