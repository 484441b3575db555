#include "qproof/read.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "model/law.hpp"
#include "model/platform.hpp"
#include "qproof/lookup.hpp"
#include "qproof/rational.hpp"
#include "read/formats.hpp"
#include "read/owned_text.hpp"
#include "read/reading.hpp"

namespace qproof {
namespace {

std::string sentence(const Caveat& caveat) {
  const std::string names = quote_some(caveat.names);
  switch (caveat.kind) {
    case Caveat::Kind::presumed_terminal:
      return "taken as terminal, for want of actions: " + names +
             ". If that is a typing error, mend the name";
    case Caveat::Kind::unused_columns:
      return "these columns are not used: " + names;
    case Caveat::Kind::noise_columns:
      return "a reward counts as random where these columns are filled in, since they "
             "may describe its noise: " +
             names + ". Only its mean is known. If they do not, remove them";
    case Caveat::Kind::commented_rows:
      return "these rows are skipped as comments: " + names;
    case Caveat::Kind::no_rewards:
      return "every reward is 0 or missing, so every value is 0";
  }
  throw std::logic_error("a caveat of no kind");
}

template <Field T>
bool pays(const Model<T>& model) {
  return std::ranges::any_of(std::views::iota(Pair{0}, model.pairs()), [&](Pair i) {
    return std::ranges::any_of(
        model.outcomes(i), [](const Outcome<T>& outcome) { return outcome.reward != 0; });
  });
}

template <Field T>
void number_start(const read::Reading<T>& reading, ModelFile<T>& file) {
  const StateIndex index(file.model);
  std::map<State, T> weights;
  T sum = 0;
  for (const auto& [name, weight] : reading.named_start) {
    if (weight == 0) continue;
    const auto state = index.find(name);
    if (!state || weight < 0) {
      reading.source.fail(
          nullptr, "the start {} {}", quote(name),
          state ? "has a negative probability" : "is no state of the table");
    }
    weights[*state] += weight;
    sum += weight;
  }
  const auto mass = static_cast<double>(sum);
  if (!std::isnormal(mass) ||
      (!reading.options.normalize && std::abs(mass - 1) > sum_tolerance)) {
    throw BadInput(reading.source.place(nullptr), sum_fault("the start", mass));
  }
  for (const auto& [state, weight] : weights) {
    file.start.push_back(state);
    file.start_weights.push_back(weight / sum);
  }
}

template <Field T>
ModelFile<T> finish(read::Reading<T>& reading) {
  BuiltModel<T> built = std::move(reading.builder).build();
  ModelFile<T> file = std::move(reading.file);
  file.model = std::move(built.model);
  file.endings = std::move(built.endings);
  if (!reading.named_start.empty()) number_start(reading, file);
  if (!built.presumed_terminal.empty()) {
    Caveat& caveat = file.caveats.emplace_back(Caveat{Caveat::Kind::presumed_terminal});
    for (const State s : built.presumed_terminal) {
      caveat.names.push_back(file.model.state_name(s));
    }
  }
  if (reading.rewarded() && !pays(file.model)) {
    file.caveats.push_back({Caveat::Kind::no_rewards});
  }
  for (const Caveat& caveat : file.caveats) {
    file.notices.push_back(printable(reading.source.place(nullptr).file) + ": " +
                           sentence(caveat));
  }
  return file;
}

// `owner` holds the text, if it may be freed before the model is built.
template <Field T>
ModelFile<T> parse(read::Source source, const ReadOptions& options, std::string* owner) {
  const read::Format format = read::format_of(source);
  if (options.reward && format != read::Format::drn) {
    throw BadInput(source.place(nullptr), "only a DRN file has named reward models",
                   {{Setting::reward, std::nullopt}});
  }
  read::Reading<T> reading(source, options);
  switch (format) {
    case read::Format::csv:
      read::read_csv(reading);
      break;
    case read::Format::json:
      read::read_json(reading);
      break;
    case read::Format::drn:
      read::read_drn(reading);
      break;
  }
  if (owner != nullptr) {
    source.forget_text();
    std::string().swap(*owner);
  }
  return finish(reading);
}

}  // namespace

template <Field T>
ModelFile<T> parse_model(std::string_view text, const std::string& name,
                         const ReadOptions& options) {
  return parse<T>({text, name}, options, nullptr);
}

template <Field T>
ModelFile<T> read::parse_owned(std::string text, const std::string& name,
                               const ReadOptions& options) {
  return parse<T>({text, name}, options, &text);
}

template <Field T>
ModelFile<T> read_model(const std::filesystem::path& path, const ReadOptions& options) {
  return read::parse_owned<T>(read_bytes(path), path.string(), options);
}

template ModelFile<double> parse_model(std::string_view, const std::string&,
                                       const ReadOptions&);
template ModelFile<Rational> parse_model(std::string_view, const std::string&,
                                         const ReadOptions&);
template ModelFile<double> read::parse_owned(std::string, const std::string&,
                                             const ReadOptions&);
template ModelFile<Rational> read::parse_owned(std::string, const std::string&,
                                               const ReadOptions&);
template ModelFile<double> read_model(const std::filesystem::path&, const ReadOptions&);
template ModelFile<Rational> read_model(const std::filesystem::path&, const ReadOptions&);

}  // namespace qproof
