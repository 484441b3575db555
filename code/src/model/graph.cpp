#include "qproof/graph.hpp"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/range/iterator_range.hpp>

#include <algorithm>
#include <utility>

#include "qproof/rational.hpp"

namespace qproof {
namespace {

using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
                                                 boost::no_property, boost::no_property,
                                                 State, std::size_t>;

// Restarts pass through one more vertex, the last, so that they cost an edge for each end
// and each start, not one for each pair of them.
template <Field T>
Graph graph_of(const Model<T>& model, std::span<const State> start) {
  const State restart = model.states();
  std::vector<std::pair<State, State>> edges;
  edges.reserve(model.transitions() + start.size());
  for (Pair i = 0; i < model.pairs(); ++i) {
    for (const auto& outcome : model.outcomes(i)) {
      edges.emplace_back(model.state_of(i),
                         outcome.next == cemetery ? restart : outcome.next);
    }
  }
  for (const State s : start) {
    if (!model.pairs_of(s).empty()) edges.emplace_back(restart, s);
  }
  return {boost::edges_are_sorted, edges.begin(), edges.end(), restart + 1, edges.size()};
}

State restart_of(const Graph& graph) { return num_vertices(graph) - 1; }

auto successors(const Graph& graph, State s) {
  return boost::make_iterator_range(adjacent_vertices(s, graph));
}

// The fewest edges from `root` to each vertex, or `unreachable`. Boost's search would
// wait for the edges of each vertex in turn.
std::vector<std::uint32_t> distances(const Graph& graph, State root) {
  constexpr std::size_t ahead = 16;
  std::vector<std::uint32_t> distance(num_vertices(graph), unreachable);
  distance[root] = 0;
  std::vector<State> queue{root};
  for (std::size_t k = 0; k < queue.size() && queue.size() < distance.size(); ++k) {
    if (k + ahead < queue.size()) {
      if (const auto later = successors(graph, queue[k + ahead]); !later.empty()) {
        __builtin_prefetch(&later.front());
        __builtin_prefetch(&later.back());
      }
    }
    for (const State next : successors(graph, queue[k])) {
      if (distance[next] != unreachable) continue;
      distance[next] = distance[queue[k]] + 1;
      queue.push_back(next);
    }
  }
  return distance;
}

std::vector<std::uint32_t> depths_in(const Graph& graph) {
  auto depth = distances(graph, restart_of(graph));
  depth.pop_back();
  for (std::uint32_t& steps : depth) steps -= steps == unreachable ? 0 : 1;
  return depth;
}

std::vector<State> reached(std::span<const std::uint32_t> distance) {
  std::vector<State> states;
  for (State s = 0; s < distance.size(); ++s) {
    if (distance[s] != unreachable) states.push_back(s);
  }
  return states;
}

// The states that `root` leads to, if a few sweeps show that all of `states` lead to it.
// Most models have one bottom component, and sweeps find it by reading memory in order,
// where a search for components jumps about.
std::optional<std::vector<State>> common_bottom(const Graph& graph,
                                                std::vector<State> states, State root) {
  constexpr int most_sweeps = 12;
  std::vector<char> leads(num_vertices(graph));
  leads[root] = 1;
  const auto joins = [&](State s) {
    const auto [first, last] = adjacent_vertices(s, graph);
    if (std::ranges::any_of(first, last, [&](State t) { return leads[t] != 0; }))
      leads[s] = 1;
    return leads[s] != 0;
  };
  for (int sweep = 0; sweep < most_sweeps && !states.empty(); ++sweep) {
    joins(restart_of(graph));
    std::erase_if(states, joins);
    std::ranges::reverse(states);
  }
  if (!states.empty()) return std::nullopt;
  auto distance = distances(graph, root);
  distance.pop_back();
  return reached(distance);
}

std::vector<State> components_of(const Graph& graph) {
  std::vector<State> component(num_vertices(graph));
  boost::strong_components(
      graph, boost::make_iterator_property_map(component.begin(),
                                               get(boost::vertex_index, graph)));
  return component;
}

// The most steps from each state to the end of an episode, unless there is a cycle.
struct LongestPaths : boost::default_dfs_visitor {
  std::span<std::uint32_t> steps;
  bool& has_cycle;

  void back_edge(Graph::edge_descriptor edge, const Graph& graph) const {
    has_cycle |= boost::target(edge, graph) != restart_of(graph);
  }

  void finish_vertex(State s, const Graph& graph) const {
    std::uint32_t most = 0;
    for (const State next : successors(graph, s)) most = std::max(most, steps[next]);
    if (s != restart_of(graph)) ++most;
    steps[s] = most;
  }
};

}  // namespace

template <Field T>
std::vector<std::uint32_t> depths(const Model<T>& model, std::span<const State> start) {
  return depths_in(graph_of(model, start));
}

template <Field T>
std::vector<State> reachable_states(const Model<T>& model, std::span<const State> start) {
  return reached(depths(model, start));
}

template <Field T>
std::vector<std::vector<State>> bottom_components(const Model<T>& model,
                                                  std::span<const State> start) {
  const Graph graph = graph_of(model, start);
  const auto reachable = reached(depths_in(graph));
  if (reachable.empty()) return {};
  const State first_start = successors(graph, restart_of(graph)).front();
  if (auto bottom = common_bottom(graph, reachable, first_start)) {
    return {*std::move(bottom)};
  }
  const auto component = components_of(graph);
  const State count = std::ranges::max(component) + 1;

  std::vector<bool> has_exit(count);
  for (const auto edge : boost::make_iterator_range(edges(graph))) {
    const State from = component[source(edge, graph)];
    if (from != component[boost::target(edge, graph)]) has_exit[from] = true;
  }

  std::vector<std::vector<State>> bottoms;
  std::vector<std::size_t> place(count, count);
  for (const State s : reachable) {
    if (has_exit[component[s]]) continue;
    if (place[component[s]] == count) {
      place[component[s]] = bottoms.size();
      bottoms.emplace_back();
    }
    bottoms[place[component[s]]].push_back(s);
  }
  return bottoms;
}

template <Field T>
bool communicates(const Model<T>& model) {
  std::vector<State> acting;
  for (State s = 0; s < model.states(); ++s) {
    if (!model.pairs_of(s).empty()) acting.push_back(s);
  }
  if (acting.empty()) return true;
  const Graph graph = graph_of(model, {});
  if (const auto bottom = common_bottom(graph, acting, acting[0])) {
    return std::ranges::includes(*bottom, acting);
  }
  const auto component = components_of(graph);
  return std::ranges::all_of(
      acting, [&](State s) { return component[s] == component[acting[0]]; });
}

template <Field T>
std::optional<std::uint32_t> longest_episode(const Model<T>& model,
                                             std::span<const State> start) {
  const Graph graph = graph_of(model, start);
  const State restart = model.states();
  std::vector<std::uint32_t> steps(restart + 1);
  std::vector<boost::default_color_type> colour(restart + 1);
  bool has_cycle = false;
  boost::depth_first_visit(graph, restart, LongestPaths{{}, steps, has_cycle},
                           colour.data(), [&](State, const Graph&) { return has_cycle; });
  return has_cycle ? std::nullopt : std::optional(steps[restart]);
}

template <Field T>
Model<T> submodel(const Model<T>& model, std::span<const State> states) {
  std::vector<State> renumbered(model.states(), cemetery);
  for (State s = 0; s < states.size(); ++s) renumbered[states[s]] = s;
  Model<T> part;
  part.reserve(states.size(), model.pairs(), model.transitions());
  std::vector<Outcome<T>> law;
  for (const State s : states) {
    part.add_state(model.state_name(s));
    for (const Pair i : model.pairs_of(s)) {
      law.assign(model.outcomes(i).begin(), model.outcomes(i).end());
      for (auto& outcome : law) {
        if (outcome.next != cemetery) outcome.next = renumbered[outcome.next];
      }
      part.add_action(model.action_name(i), law, model.rounded_alike(i));
    }
  }
  return part;
}

using States = std::span<const State>;
template std::vector<std::uint32_t> depths(const Model<double>&, States);
template std::vector<std::uint32_t> depths(const Model<Rational>&, States);
template std::vector<State> reachable_states(const Model<double>&, States);
template std::vector<State> reachable_states(const Model<Rational>&, States);
template std::vector<std::vector<State>> bottom_components(const Model<double>&, States);
template std::vector<std::vector<State>> bottom_components(const Model<Rational>&,
                                                           States);
template std::optional<std::uint32_t> longest_episode(const Model<double>&, States);
template std::optional<std::uint32_t> longest_episode(const Model<Rational>&, States);
template bool communicates(const Model<double>&);
template bool communicates(const Model<Rational>&);
template Model<double> submodel(const Model<double>&, States);
template Model<Rational> submodel(const Model<Rational>&, States);

}  // namespace qproof
