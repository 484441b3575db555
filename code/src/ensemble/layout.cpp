#include "ensemble/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "learner/alias.hpp"
#include "learner/episodes.hpp"
#include "qproof/error.hpp"
#include "qproof/text.hpp"

namespace qproof::learner {
namespace {

// Each law is padded to the longest of its state, so a small file can ask for a huge
// table.
void require_room(const Model<double>& model, std::span<const Site> sites,
                  std::size_t total) {
  constexpr std::size_t always_allowed = (std::size_t{1} << 30) / sizeof(Branch);
  constexpr std::size_t most_per_transition = 8;
  if (total <= std::clamp<std::size_t>(most_per_transition * model.transitions(),
                                       always_allowed, Row::scattered)) {
    return;
  }
  const auto worst = std::ranges::max_element(sites, {}, [](const Site& site) {
    return std::size_t{site.all.count} * site.columns;
  });
  throw BadInput(fmt::format(
      "sampling this model would take {:.1f} GiB, over the limit of 1 GiB, since each "
      "action takes as much room as the longest of its state. State {} has {} actions, "
      "and one has {} outcomes. Give such states fewer actions, or merge those outcomes",
      static_cast<double>(total) / always_allowed,
      quote(model.state_name(static_cast<State>(worst - sites.begin()))),
      worst->all.count, worst->columns));
}

}  // namespace

Layout::Layout(const Mdp<double>& mdp, const Setup& setup)
    : gamma(mdp.gamma),
      starts(mdp, setup),
      time_limit(qproof::time_limit(setup)),
      truncation(setup.truncation),
      sarsa(setup.target_rule == TargetRule::sarsa),
      softmax(setup.exploration_rule == ExplorationRule::softmax),
      ties(setup.ties),
      end(mdp.states()),
      pairs(mdp.pairs()) {
  std::size_t total = 0;
  Pair first = 0;
  for (State s = 0; s <= end; ++s) {
    const auto actions =
        static_cast<std::uint32_t>(s == end ? 1 : mdp.pairs_of(s).size());
    const std::uint32_t columns = s == end ? 1 : columns_per_pair(mdp, s);
    sites.push_back(
        {{first, actions}, static_cast<std::uint32_t>(total - first), columns});
    first += actions;
    total += std::size_t{actions} * columns;
    most_actions = std::max(most_actions, actions);
  }

  require_room(mdp, sites, total);
  branches.resize(total);
  std::vector<AliasColumn> columns;
  for (Pair i = 0; i < mdp.pairs(); ++i) {
    const auto law = mdp.outcomes(i);
    const Site& site = sites[mdp.state_of(i)];
    columns.resize(site.columns);
    fill_alias_table(law, columns);
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const auto& one = law[columns[c].outcome[0]];
      const auto& other = law[columns[c].outcome[1]];
      branches[site.branch(c, i)] = {columns[c].threshold,
                                     {std::min(one.next, end), std::min(other.next, end)},
                                     {one.reward, other.reward}};
    }
  }
  branches.back() = {0, {end, end}, {0, 0}};
}

}  // namespace qproof::learner
