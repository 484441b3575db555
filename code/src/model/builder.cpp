#include "qproof/builder.hpp"

#include <array>
#include <cstdint>
#include <deque>
#include <utility>

#include "model/law.hpp"
#include "model/name_table.hpp"
#include "qproof/rational.hpp"

namespace qproof {
namespace {

// A last probability computed as 1 minus the others can fall this far below 0.
constexpr double rounding_below_zero = -1e-12;

}  // namespace

// The outcomes as they were listed.
template <Field T>
class ModelBuilder<T>::Listing {
 public:
  explicit Listing(BuildOptions options) : options_(std::move(options)) {}

  std::size_t position = 0;

  State open_state(std::string_view name) {
    if (!name_of_state_.empty() && name == open_name_) return open_;
    open_name_ = name;
    // A name is kept as it was first written, which may be among those that wait.
    if (!states_.contains(name)) look_up_successors();
    return open_ = state_of(states_[name]);
  }

  void open_action(std::string_view name) {
    if (name_of_state_.empty()) fail(position, "an action comes before any state");
    const std::uint32_t action = actions_[name];
    if (blocks_.empty() || blocks_.back().pair() != std::pair(open_, action)) {
      const auto end = static_cast<std::uint32_t>(rows_.size());
      blocks_.push_back({position, open_, action, end, end});
    }
  }

  void add(NamedOutcome<T>& outcome) {
    if (blocks_.empty()) fail(position, "an outcome comes before any action");
    Block& block = blocks_.back();
    if (!is_usable(outcome.probability, outcome.reward)) {
      const auto probability = static_cast<double>(outcome.probability);
      // Weights that are to be rescaled have no scale on which a number is small.
      const double least = options_.normalize ? 0 : rounding_below_zero;
      if (least <= probability && probability <= 0) return;
      fail(position, outcome_fault(name_of(block), probability,
                                   static_cast<double>(outcome.reward)));
    }
    rows_.push_back({std::move(outcome.probability), std::move(outcome.reward), cemetery,
                     keep(outcome.typed_reward), outcome.ends});
    if (!outcome.ends || (options_.list_endings && !outcome.next.empty())) {
      if (waiting_ == successors_.size()) look_up_successors();
      states_.prefetch(outcome.next);
      successors_[waiting_].row = &rows_.back();
      successors_[waiting_++].name = outcome.next;
    }
    ++block.end;
    block.noisy |= outcome.noisy;
  }

  BuiltModel<T> build() {
    if (blocks_.empty()) fail(std::nullopt, no_pair_fault);
    const std::size_t opened = name_of_state_.size();
    look_up_successors();
    number_successors();
    has_actions_.resize(name_of_state_.size());
    for (const Block& block : blocks_) has_actions_[block.state] = true;
    entered_.resize(name_of_state_.size());

    sort_by_pair();
    // The largest array goes first, so that it gets the largest piece of freed memory.
    built_.model.reserve(0, 0, rows_.size());
    built_.model.reserve(name_of_state_.size(), blocks_.size(), rows_.size());
    auto begin = blocks_.begin();
    for (State s = 0; s < name_of_state_.size(); ++s) {
      if (s + 4 < name_of_state_.size()) __builtin_prefetch(&state_name(s + 4));
      built_.model.add_state(state_name(s));
      while (begin != blocks_.end() && begin->state == s) {
        const auto end = std::find_if(begin, blocks_.end(), [&](const Block& other) {
          return other.pair() != begin->pair();
        });
        add_pair({begin, end});
        begin = end;
      }
    }
    for (State s = 0; s < name_of_state_.size(); ++s) {
      if (!has_actions_[s] && (s < opened || entered_[s])) {
        built_.presumed_terminal.push_back(s);
      }
    }
    return std::move(built_);
  }

 private:
  struct Row {
    T probability;
    T reward;
    std::uint32_t next;        // The id of a name, or `cemetery`.
    std::uint32_t typed : 31;  // Where the text of the reward starts in `typed_`.
    bool ends : 1;
  };

  // Consecutive rows of one pair.
  struct Block {
    std::size_t position;
    State state;
    std::uint32_t action;
    std::uint32_t begin;
    std::uint32_t end;
    bool noisy = false;

    std::pair<State, std::uint32_t> pair() const { return {state, action}; }
  };

  using Blocks = std::ranges::subrange<typename std::deque<Block>::iterator>;

  struct Successor {
    Row* row = nullptr;
    std::string name;
  };

  [[noreturn]] void fail(std::optional<std::size_t> at, const std::string& problem,
                         std::vector<Change> remedies = {}) const {
    throw BadInput(options_.locate ? options_.locate(at) : Place{}, problem,
                   std::move(remedies));
  }

  const std::string& state_name(State s) const { return states_.name(name_of_state_[s]); }

  std::string name_of(const Block& block) const {
    return pair_name(state_name(block.state), actions_.name(block.action));
  }

  State state_of(std::uint32_t id) {
    if (id >= state_of_name_.size()) state_of_name_.resize(states_.size(), cemetery);
    if (state_of_name_[id] == cemetery) {
      state_of_name_[id] = static_cast<State>(name_of_state_.size());
      name_of_state_.push_back(id);
    }
    return state_of_name_[id];
  }

  // A look-up waits for a while, so that its part of a large table can be fetched.
  void look_up_successors() {
    for (const auto& [row, name] : std::span(successors_).first(waiting_)) {
      row->next = states_[name];
    }
    waiting_ = 0;
  }

  // Stores the text of a reward, unless it repeats the last. Fractions need none.
  std::uint32_t keep(std::string_view text) {
    if constexpr (std::floating_point<T>) {
      if (std::string_view(typed_).substr(last_typed_) != text) {
        typed_ += '\0';
        last_typed_ = static_cast<std::uint32_t>(typed_.size());
        typed_ += text;
      }
    }
    return last_typed_;
  }

  // Whether two of `rewards_` are one double, but were typed as different numbers.
  bool rounded_alike() {
    std::ranges::sort(rewards_);
    const auto differ = [&](const auto& a, const auto& b) {
      if (a.first != b.first || a.second == b.second) return false;
      const std::string_view x = &typed_[a.second];
      const std::string_view y = &typed_[b.second];
      return x != y && parse_number<Rational>(x).value_or(Rational(a.first)) !=
                           parse_number<Rational>(y).value_or(Rational(b.first));
    };
    return std::ranges::adjacent_find(rewards_, differ) != rewards_.end();
  }

  // Gives a number to each state that occurs only as a successor.
  void number_successors() {
    const auto opened = name_of_state_.size();
    for (std::uint32_t id = 0; id < states_.size(); ++id) {
      if (state_of(id) < opened) continue;
      const std::string& name = states_.name(id);
      // A column that passed through floating point turns 4 into 4.0.
      if (!name.ends_with(".0")) continue;
      const std::string stem = name.substr(0, name.size() - 2);
      const auto other = states_.find(stem);
      if (other && *other < state_of_name_.size() && state_of_name_[*other] < opened) {
        fail(std::nullopt,
             fmt::format("the next state {} has no rows, but the state {} has. Names are "
                         "text: write both alike",
                         quote(name), quote(stem)));
      }
    }
  }

  void sort_by_pair() {
    const auto sort = [](auto&& range, auto key) {
      if (!std::ranges::is_sorted(range, {}, key))
        std::ranges::stable_sort(range, {}, key);
    };
    sort(blocks_, &Block::state);
    std::vector<std::size_t> first_use(actions_.size());
    for (auto begin = blocks_.begin(), end = begin; begin != blocks_.end(); begin = end) {
      while (end != blocks_.end() && end->state == begin->state) ++end;
      std::size_t k = end - begin;
      for (auto block = end; block != begin;) first_use[(--block)->action] = k--;
      sort(Blocks(begin, end),
           [&](const Block& block) { return first_use[block.action]; });
    }
  }

  void add_to_law(Row& row) {
    const State next = row.next == cemetery ? cemetery : state_of_name_[row.next];
    const bool ends = row.ends || !has_actions_[next];
    if (ends && !row.ends) entered_[next] = true;
    if (ends && options_.list_endings) {
      built_.endings.push_back({built_.model.pairs(), next, row.probability});
    }
    if constexpr (std::floating_point<T>) {
      const std::pair<double, std::uint32_t> reward{row.reward, std::uint32_t{row.typed}};
      if (rewards_.empty() || rewards_.back() != reward) rewards_.push_back(reward);
    }
    law_.push_back(
        {std::move(row.probability), std::move(row.reward), ends ? cemetery : next});
  }

  void add_pair(const Blocks& blocks) {
    law_.clear();
    rewards_.clear();
    const std::size_t first_ending = built_.endings.size();
    for (const Block& block : blocks) {
      std::for_each(rows_.begin() + block.begin, rows_.begin() + block.end,
                    [&](Row& row) { add_to_law(row); });
    }
    merge_equal(law_);

    const Block& first = blocks.front();
    const T sum = total_probability<T>(law_);
    const auto mass = static_cast<double>(sum);
    if (!std::isnormal(mass)) fail(first.position, sum_fault(name_of(first), mass));
    if (!options_.normalize && std::abs(mass - 1) > sum_tolerance) {
      fail(first.position, sum_fault(name_of(first), mass), {{Setting::normalize}});
    }
    const auto rescale = [&](T& probability) {
      probability /= sum;
      // An outcome rounded to 0 would still count as a path, though it is never drawn.
      if (options_.normalize && !std::isnormal(static_cast<double>(probability))) {
        fail(first.position,
             fmt::format("rescaling takes a probability of {} below 1e-307. Remove that "
                         "outcome, or raise its weight",
                         name_of(first)));
      }
    };
    for (Outcome<T>& outcome : law_) rescale(outcome.probability);
    for (Ending<T>& ending : std::span(built_.endings).subspan(first_ending)) {
      rescale(ending.probability);
    }
    built_.model.add_action(
        actions_.name(first.action), law_,
        std::ranges::any_of(blocks, &Block::noisy) || rounded_alike());
  }

  BuildOptions options_;
  NameTable states_;  // Those that are only successors too.
  NameTable actions_;
  std::vector<State> state_of_name_;  // `cemetery` until the state is opened.
  std::vector<std::uint32_t> name_of_state_;
  State open_ = 0;
  std::string open_name_;
  // Vectors would copy these as they grew.
  std::deque<Block> blocks_;
  std::deque<Row> rows_;
  std::array<Successor, 64> successors_;  // The first `waiting_` are yet to be looked up.
  std::size_t waiting_ = 0;
  std::string typed_;  // The texts of rewards, with a null between each two.
  std::uint32_t last_typed_ = 0;

  std::vector<bool> has_actions_;
  std::vector<bool> entered_;  // Without actions, by an outcome not marked as ending.
  // Of the pair being added.
  std::vector<Outcome<T>> law_;
  std::vector<std::pair<double, std::uint32_t>> rewards_;
  BuiltModel<T> built_;
};

template <Field T>
ModelBuilder<T>::ModelBuilder(BuildOptions options)
    : listing_(std::make_unique<Listing>(std::move(options))) {}

template <Field T>
ModelBuilder<T>::ModelBuilder(ModelBuilder&&) noexcept = default;

template <Field T>
ModelBuilder<T>& ModelBuilder<T>::operator=(ModelBuilder&&) noexcept = default;

template <Field T>
ModelBuilder<T>::~ModelBuilder() = default;

template <Field T>
void ModelBuilder<T>::add(std::string_view state, std::string_view action,
                          NamedOutcome<T> outcome) {
  listing_->open_state(state);
  listing_->open_action(action);
  listing_->add(outcome);
}

template <Field T>
State ModelBuilder<T>::open_state(std::string_view name) {
  return listing_->open_state(name);
}

template <Field T>
void ModelBuilder<T>::open_action(std::string_view name) {
  listing_->open_action(name);
}

template <Field T>
void ModelBuilder<T>::add(NamedOutcome<T> outcome) {
  listing_->add(outcome);
}

template <Field T>
void ModelBuilder<T>::set_position(std::size_t position) {
  listing_->position = position;
}

template <Field T>
BuiltModel<T> ModelBuilder<T>::build() && {
  return std::exchange(listing_, nullptr)->build();
}

template class ModelBuilder<double>;
template class ModelBuilder<Rational>;

}  // namespace qproof
