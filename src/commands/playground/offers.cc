#include "commands/playground/offers.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "commands/playground/setup.h"
#include "commands/settings/defaults.h"
#include "commands/settings/experiment.h"
#include "commands/settings/path_settings.h"
#include "commands/settings/training.h"
#include "core/base/numbers.h"
#include "core/views/common/patterns.h"
#include "io/data/formula_text.h"
#include "io/store/problems.h"
#include "io/store/weights_file.h"

namespace mlpviz {
namespace {

// docs/playground.md states these.
constexpr std::size_t kMostNumbersInAPart = 400'000;
constexpr std::size_t kMostPatternsToVary = 2'000;

const std::map<std::string, std::vector<double>>& offered_values() {
  static const std::map<std::string, std::vector<double>> values{
      {"noise", {0, 0.1, 0.3, 0.5}}, {"radius", {0.3, 0.6, 0.9}}, {"bits", {2, 3, 4, 5, 6}}};
  return values;
}

std::vector<Parameters> combinations_of(const Parameters& own, const Dataset& dataset) {
  std::vector<Parameters> all{own};
  if (dataset.train.size() + dataset.test.size() > kMostPatternsToVary) return all;
  for (const auto& [name, values] : offered_values()) {
    if (!own.contains(name)) continue;
    for (Parameters other : std::vector(all)) {
      for (const double value : values) {
        other[name] = value;
        if (value != own.at(name)) all.push_back(other);
      }
    }
  }
  return all;
}

bool lies_in_a_plane(const Dataset& dataset) {
  const std::vector<Column>& inputs = dataset.coding.inputs;
  return inputs.size() <= 2 &&
         std::ranges::all_of(inputs, [](const Column& input) { return input.categories.empty(); });
}

// Those of TensorFlow Playground.
Names usual_features(const Dataset& dataset) {
  const std::string x = formula_name(dataset.coding.inputs.front().name);
  const std::string y = formula_name(dataset.coding.inputs.back().name);
  if (x == y) return {x + "^2", x + "^3", "sin(" + x + ")"};
  if (dataset.truth_table) return {x + "*" + y};
  return {x + "*" + y, x + "^2", y + "^2", "sin(" + x + ")", "sin(" + y + ")"};
}

// A grid that reaches past the patterns, as a picture's axes do.
Sampled grid_around(const Dataset& dataset) {
  Sampled grid;
  for (std::size_t input = 0; input < dataset.coding.inputs.size(); ++input) {
    const Axis axis = linear_axis(input_extent(dataset, input), 0.35);
    grid.ranges.push_back({axis.low, axis.high});
  }
  return grid;
}

Sampled sampled_features(const Dataset& dataset) {
  Sampled grid = grid_around(dataset);
  const Matrix inputs = dataset.network_inputs(grid.nodes());
  for (std::size_t column = grid.ranges.size(); const Column& feature : dataset.coding.features) {
    std::vector<double> values;
    for (const float value : inputs.column(column++)) values.push_back(feature.scaling.to_user(value));
    grid.add(values);
  }
  return grid;
}

std::optional<Sampled> sampled_truth(const Dataset& dataset) {
  const auto& truth = dataset.true_function ? dataset.true_function : dataset.boundary_sides;
  if (!truth || !lies_in_a_plane(dataset)) return std::nullopt;
  Sampled grid = grid_around(dataset);
  grid.add(truth(grid.nodes()));
  return grid;
}

std::size_t most_patterns_of(const Dataset& dataset) {
  return std::max<std::size_t>(
      1, kMostNumbersInAPart / (dataset.train.inputs.columns + dataset.train.targets.columns));
}

// Only the training part decides the weights, so a sample of the others will do.
void thin_out(Patterns& part, std::vector<std::size_t>& rows, std::size_t most) {
  const std::vector<std::size_t> kept = evenly_spaced(part.size(), most);
  if (kept.size() == part.size()) return;
  part = part.subset(kept);
  for (std::size_t k = 0; k < kept.size() && !rows.empty(); ++k) rows[k] = rows[kept[k]];
  if (!rows.empty()) rows.resize(kept.size());
}

// The page needs the values of few settings of the data, and its readers should get no others.
void store_choices(Offer& offer, const Choices& choices) {
  static const Names needed{"parameters", "features", "validation_split", "autoencode"};
  if (const Choice* weights = choices.find("weights")) {
    const NetworkSettings network = weights->alone().network;
    offer.weights = network.weights;
    offer.coding = network.coding;
  }
  for (const Choice& choice : choices.all) {
    const Setting& setting = *choice.setting;
    const bool is_needed = setting.group == Group::data
                               ? std::ranges::contains(needed, setting.key)
                               : is_open(setting) || is_a_look(setting) || setting.key == "output_activation";
    if (is_needed || setting.group == Group::data || setting.key == "weights")
      offer.choices.push_back({setting.key, choice.rank, is_needed ? *choice.value : Json()});
  }
}

// The flags of a problem, which is read only once, since a file may be a pipe.
class Sources {
 public:
  explicit Sources(Options flags) : flags_(flags) {
    fixed_ = problem_choices(take_option(flags, "problem"));
    for (const Option& flag : flags) {
      if (is_open(setting_for_flag(flag.name, kTrain))) open_.push_back(flag);
    }
    std::erase_if(flags, [&](const Option& flag) { return std::ranges::contains(open_, flag); });
    add_flags(fixed_, std::move(flags), kTrain);
  }

  const Choices& fixed() const { return fixed_; }
  const Options& open_flags() const { return open_; }
  Options fixed_flags() const {
    Options flags = flags_;
    std::erase_if(flags, [&](const Option& flag) {
      return std::ranges::contains(open_, flag) ||
             (flag.name != "problem" && setting_for_flag(flag.name, kTrain).group == Group::pictures);
    });
    return flags;
  }

  Choices with(const Options& changes) const { return choices_over(fixed_, changed(open_, changes), kTrain); }

  void fix(const Option& flag) {
    flags_ = changed(flags_, {flag});
    add_flags(fixed_, {flag}, kTrain);
  }

 private:
  Options flags_;
  Options open_;
  Choices fixed_;
};

void add_data(Offer& offer, const Settings& settings, Dataset dataset) {
  const DataKey key = data_key(settings, offer.scale_is_open);
  for (OfferedData& data : offer.data) {
    if (data.keys[0].parameters == key.parameters && data.dataset.coding == dataset.coding &&
        data.dataset.train.inputs == dataset.train.inputs)
      return data.keys.push_back(key);
  }
  if (!offer.feature_values && !offer.features.empty() && lies_in_a_plane(dataset))
    offer.feature_values = sampled_features(dataset);
  OfferedData data{{key}, {}, figures_for_defaults(dataset), sampled_truth(dataset)};
  const std::size_t most = most_patterns_of(dataset);
  if (dataset.test.size() > most) {
    offer.notice += fmt::format("It tests on {} of the {} test patterns. ", grouped_text(most),
                                grouped_text(dataset.test.size()));
  }
  thin_out(dataset.test, dataset.test_rows, most);
  thin_out(dataset.validation, dataset.validation_rows, most);
  data.dataset = std::move(dataset);
  offer.data.push_back(std::move(data));
}

// The patterns for each offered value of the parameters, and for each network that is scaled for in its own
// way.
void add_variations(Offer& offer, const Sources& sources, const Experiment& own) {
  std::vector<Options> networks{{}};
  if (offer.scale_is_open) {
    for (const char* hidden : {"none", "2"}) {
      for (const char* activation : {"sigmoid", "step"})
        networks.push_back({{"hidden", hidden}, {"activation", activation}});
    }
  }
  const Parameters& parameters = own.settings.data.parameters;
  for (const Parameters& values : combinations_of(parameters, own.dataset)) {
    for (Options changes : networks) {
      const bool is_own = changes.empty() && values == parameters;
      for (const auto& [name, value] : values) {
        if (value != parameters.at(name)) changes.push_back({"set", name + "=" + exact_text(value)});
      }
      if (offer.features_are_open)
        changes.push_back({"features", fmt::to_string(fmt::join(offer.features, ","))});
      try {
        const Choices choices = sources.with(changes);
        const Settings settings = settings_from(choices);
        if (data_for(offer, settings) != nullptr) continue;
        Dataset dataset = load_chosen_data(choices, {}).dataset;
        dataset.truth_table = own.dataset.truth_table;
        add_data(offer, settings, std::move(dataset));
      } catch (const InputError&) {  // a value that this problem cannot take is not offered
        if (is_own) throw;
      }
    }
  }
}

Offer offer_of(const Options& flags, const std::filesystem::path& folder, const Monitor& monitor) {
  Offer offer;
  Sources sources(flags);
  Experiment own = chosen_experiment(sources.with({}), kTrain, monitor);
  const Network start = starting_network(own.settings.network, own.dataset.train.inputs.columns,
                                         own.dataset.train.targets.columns);
  if (const std::size_t most = std::min(most_patterns_of(own.dataset), most_patterns_for(start));
      own.dataset.train.size() > most) {
    if (!own.copies.empty())
      refuse("a page holds at most {0} of these training patterns; add --train-rows {0}", most);
    offer.notice = fmt::format("The page trains on {} of the {} training patterns. ", grouped_text(most),
                               grouped_text(own.dataset.train.size()));
    sources.fix({"train-rows", std::to_string(most)});
    own = chosen_experiment(sources.with({}), kTrain, {});
  }
  const Settings chosen = settings_from(sources.with({}));
  const bool has_files = chosen.data.data || chosen.data.test_data;
  offer.name = own.name;
  offer.title = own.settings.pictures.title;
  if (own.sources.empty() && !chosen.data.formula)
    offer.description = opening_comment(built_in_problem(own.name).value_or(""));
  offer.fixed_flags = flags_from(folder, sources.fixed_flags());
  offer.open_flags = sources.open_flags();
  store_choices(offer, sources.fixed());
  offer.scale_is_open = !has_files && !chosen.data.scale;
  offer.features = chosen.data.features;
  offer.features_are_open = !has_files && !chosen.network.weights && !own.dataset.coding.autoencodes &&
                            lies_in_a_plane(own.dataset) && own.dataset.train.size() <= kMostPatternsToVary;
  if (offer.features_are_open) {
    for (const std::string& feature : usual_features(own.dataset)) {
      if (!std::ranges::contains(offer.features, feature)) offer.features.push_back(feature);
    }
  }
  if (has_files)
    add_data(offer, chosen, std::move(own.dataset));
  else
    add_variations(offer, sources, own);
  set_up(offer, offer.open_flags, {});  // refuses what the page would
  return offer;
}

bool has_flag(const Options& flags, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(flags,
                             [&](const Option& flag) { return std::ranges::contains(names, flag.name); });
}

// The weights of a run bring the run's problem, unless another is given.
void add_run_of_weights(Options& flags) {
  if (has_flag(flags, {"problem", "data", "formula"}) || !has_flag(flags, {"weights"})) return;
  const std::string weights = std::ranges::find(flags, "weights", &Option::name)->value;
  const std::optional<std::filesystem::path> run = run_file_beside(weights_path(weights));
  if (!run)
    refuse("--weights: these weights are not in a run folder, so --problem or --data must give the patterns");
  flags.insert(flags.begin(), {"problem", run->string()});
}

}  // namespace

Catalogue catalogue_for(Options flags, bool with_others, const std::filesystem::path& folder,
                        const Monitor& monitor) {
  add_run_of_weights(flags);
  const bool names_one = has_flag(flags, {"problem", "data", "formula"});
  const Options for_others = names_one ? Options() : flags;
  if (!names_one) flags.insert(flags.begin(), {"problem", "circle"});
  Catalogue catalogue{offer_of(flags, folder, monitor)};
  if (!with_others || catalogue.front().description.empty()) return catalogue;

  Names left_out;
  for (const std::string& name : built_in_names()) {
    const Choices choices = problem_choices(name);
    if (name == catalogue.front().name || !(choices.has("rows") || choices.has("columns"))) continue;
    try {
      catalogue.push_back(offer_of(changed({{"problem", name}}, for_others), folder, {}));
    } catch (const InputError&) {
      left_out.push_back(name);
    }
  }
  if (!left_out.empty())
    monitor.note(
        fmt::format("The flags do not suit {}, which the page leaves out.", listed(left_out, "and")));
  return catalogue;
}

}  // namespace mlpviz
