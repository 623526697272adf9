#include "commands/playground/setup.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "commands/settings/checks.h"
#include "commands/settings/defaults.h"
#include "commands/settings/training.h"
#include "core/base/numbers.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

// docs/playground.md states these.
constexpr std::size_t kMostWeightsInAPage = 1'000'000;
constexpr std::size_t kMostProductsInAnEpoch = 300'000'000;

std::string_view key_of(const Option& flag) {
  const bool has_keys = flag.name == "set" || flag.name == "range";
  return std::string_view(flag.value).substr(0, has_keys ? flag.value.find('=') : 0);
}

bool is_same_flag(const Option& a, const Option& b) { return a.name == b.name && key_of(a) == key_of(b); }

[[noreturn]] void refuse_data(const Offer& offer, const Settings& settings) {
  for (const auto& [name, value] : settings.data.parameters) {
    Names values;
    for (const OfferedData& data : offer.data) {
      const auto found = data.keys[0].parameters.find(name);
      if (found == data.keys[0].parameters.end()) refuse("--set: the problem has no parameter '{}'", name);
      if (!std::ranges::contains(values, exact_text(found->second)))
        values.push_back(exact_text(found->second));
    }
    if (!std::ranges::contains(values, exact_text(value)))
      refuse("--set: this page has patterns for a {} of {}", name, listed(values, "or"));
  }
  refuse("these settings need other patterns than this page has");
}

std::vector<std::size_t> places_of_features(const Offer& offer, const Names& features) {
  if (!offer.features_are_open && features != offer.features)
    refuse("--features: those of this problem cannot be changed in the page");
  std::vector<std::size_t> places;
  for (const std::string& feature : features) {
    const auto found = std::ranges::find(offer.features, feature);
    if (found == offer.features.end()) refuse("--features: this page has {}", listed(offer.features, "and"));
    const auto place = static_cast<std::size_t>(found - offer.features.begin());
    if (std::ranges::contains(places, place)) refuse("--features: '{}' is named twice", feature);
    places.push_back(place);
  }
  return places;
}

void keep_features(Dataset& dataset, const std::vector<std::size_t>& places) {
  std::vector<Column>& features = dataset.coding.features;
  if (features.empty()) return;
  std::vector<std::size_t> columns(dataset.train.inputs.columns - features.size());
  std::ranges::iota(columns, 0);
  const std::size_t first = columns.size();
  std::vector<Column> kept;
  for (const std::size_t place : places) {
    columns.push_back(first + place);
    kept.push_back(features[place]);
  }
  features = std::move(kept);
  for (Patterns* part : dataset.parts()) {
    Matrix inputs = Matrix::zeros(part->size(), columns.size());
    for (std::size_t row = 0; row < inputs.rows; ++row) {
      for (std::size_t k = 0; k < columns.size(); ++k) inputs.at(row, k) = part->inputs.at(row, columns[k]);
    }
    part->inputs = std::move(inputs);
  }
}

Matrix sampled_inputs(const Sampled& features, const std::vector<std::size_t>& places, const Coding& coding,
                      const InputPoints& points) {
  Matrix inputs = Matrix::zeros(points.at(0).size(), points.size() + places.size());
  for (std::size_t column = 0; column < inputs.columns; ++column) {
    const bool is_input = column < points.size();
    const Scaling scaling =
        (is_input ? coding.inputs[column] : coding.features[column - points.size()]).scaling;
    const std::vector<double> values =
        is_input ? points[column] : features.at(places[column - points.size()], points);
    for (std::size_t row = 0; row < inputs.rows; ++row)
      inputs.at(row, column) = static_cast<float>(scaling.to_network(values[row]));
  }
  return inputs;
}

// It refers to the offer.
Dataset dataset_of(const Offer& offer, const OfferedData& data, const Names& features) {
  Dataset dataset = data.dataset;
  const std::vector<std::size_t> places = places_of_features(offer, features);
  keep_features(dataset, places);
  if (offer.feature_values && !places.empty())
    dataset.network_inputs =
        std::bind_front(sampled_inputs, std::cref(*offer.feature_values), places, dataset.coding);
  if (data.truth) {
    (dataset.coding.task == Task::regress ? dataset.true_function : dataset.boundary_sides) =
        std::bind_front(&Sampled::at, &*data.truth, 0);
  }
  return dataset;
}

// Those of `train`. But over a plane, the neurons' maps say more than a network without its numbers.
Names usual_views(const Subject& subject) {
  Names views = default_views(subject);
  if (std::ranges::contains(views, "plane") && subject.dataset.train.size() > kFewPatterns &&
      !view_named("neurons").obstacle(subject))
    std::ranges::replace(views, "network", "neurons");
  return views;
}

}  // namespace

Options changed(Options flags, const Options& changes) {
  for (const Option& change : changes) {
    const bool takes_away = change.value == kUsual;
    std::erase_if(flags, [&](const Option& flag) {
      return takes_away ? flag.name == change.name : is_same_flag(flag, change);
    });
    if (!takes_away) flags.push_back(change);
  }
  return flags;
}

Options changes_between(const Options& from, const Options& to) {
  Options changes;
  for (const Option& flag : from) {
    if (std::ranges::none_of(to, std::bind_front(is_same_flag, flag)))
      changes.push_back({flag.name, std::string(kUsual)});
  }
  const Options kept = changed(from, changes);
  for (const Option& flag : to) {
    if (!std::ranges::contains(kept, flag)) changes.push_back(flag);
  }
  return changes;
}

Choices choices_of(const Offer& offer, const Options& flags) {
  Choices choices;
  for (const StoredChoice& stored : offer.choices) {
    const Setting& setting = setting_for_key(stored.key);
    const Choice& choice = choices.all.emplace_back(&setting, std::make_shared<const Json>(stored.value),
                                                    stored.rank, "--" + setting.flag);
    if (!stored.value.is_null()) continue;
    *choice.assignment = [&offer, &setting](Settings& settings) {
      if (setting.key != "weights") return;
      settings.network.weights = offer.weights;
      settings.network.coding = offer.coding;
    };
  }
  return choices_over(std::move(choices), flags, kTrain);
}

const OfferedData* data_for(const Offer& offer, const Settings& settings) {
  const DataKey key = data_key(settings, offer.scale_is_open);
  const auto found = std::ranges::find_if(
      offer.data, [&](const OfferedData& data) { return std::ranges::contains(data.keys, key); });
  return found == offer.data.end() ? nullptr : &*found;
}

std::size_t most_patterns_for(const Network& network) {
  if (network.parameter_count() > kMostWeightsInAPage) {
    refuse("the network is too large for a page: it has {} weights, and the limit is {}",
           grouped_text(network.parameter_count()), grouped_text(kMostWeightsInAPage));
  }
  return kMostProductsInAnEpoch / network.parameter_count();
}

Setup set_up(const Offer& offer, Options flags, HandPoints points) {
  const Choices choices = choices_of(offer, flags);
  const Settings chosen = settings_from(choices);
  const OfferedData* data = data_for(offer, chosen);
  if (data == nullptr) refuse_data(offer, chosen);
  Dataset dataset = dataset_of(offer, *data, chosen.data.features);

  Settings settings = settings_for(choices, chosen.data, dataset, data->table);
  settings.learning = learning_in_effect(settings);
  settings.learning.keep = Keep::last;  // a page shows the present weights
  check_settings(settings, dataset, choices);
  std::map<std::string, std::string> unused = unused_flags(settings, dataset, choices);
  std::erase_if(flags, [&](const Option& flag) { return unused.contains(flag.name); });

  Network start =
      starting_network(settings.network, dataset.train.inputs.columns, dataset.train.targets.columns);
  Names views = usual_views({settings.learning, dataset, start});
  auto ranges = points.alone ? ranges_around(dataset) : std::map<std::string, Interval>();
  add_points(dataset, points);
  if (dataset.train.size() > most_patterns_for(start)) {
    refuse("the network is too large for a page: it has {} weights, and with {} patterns the limit is {}",
           grouped_text(start.parameter_count()), grouped_text(dataset.train.size()),
           grouped_text(kMostProductsInAnEpoch / dataset.train.size()));
  }
  return {std::move(flags),    std::move(points),
          std::move(settings), std::make_shared<const Dataset>(std::move(dataset)),
          std::move(start),    std::move(unused),
          std::move(views),    std::move(ranges)};
}

}  // namespace mlpviz
