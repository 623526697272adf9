#include "commands/settings/defaults.h"

#include <initializer_list>
#include <numeric>

#include "core/base/numbers.h"
#include "io/files/json_values.h"

namespace mlpviz {
namespace {

using Defaults = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// An earlier default wins over a later one.
void add_defaults(Choices& choices, Defaults defaults) {
  for (const auto& entry : defaults) choices.add_default(entry.first, entry.second);
}

void add_defaults_of_data(Choices& choices, const Dataset& dataset) {
  if (dataset.coding.task == Task::regress) add_defaults(choices, {{"output_activation", "linear"}});
  if (dataset.coding.classes.size() > 2) add_defaults(choices, {{"output_activation", "softmax"}});
  if (dataset.source == Source::table_file) {
    add_defaults(choices, {{"hidden", "32"},
                           {"init", "xavier"},
                           {"eta", "0.003"},
                           {"batch", "32"},
                           {"decay", "0.003"},
                           {"epochs", "200"}});
  } else if (dataset.source == Source::images) {
    add_defaults(choices, {{"hidden", "300,100"}, {"init", "he"}, {"batch", "128"}, {"epochs", "10"}});
  } else {
    return;
  }
  add_defaults(choices, {{"activation", "relu"}, {"optimizer", "adam"}, {"shuffle", "true"}});
  if (dataset.coding.task == Task::classify) add_defaults(choices, {{"loss", "cross-entropy"}});
}

// Momentum lengthens the steps, and a small batch makes them erratic.
float descent_rate_on_a_table(const Learning& learning) {
  const bool small_batch = learning.batch < 16;
  if (learning.momentum > 0.5F) return small_batch ? 0.001F : 0.01F;
  return small_batch ? 0.01F : 0.1F;
}

float usual_eta(const Learning& learning, const Dataset& dataset) {
  const Optimizer optimizer = learning.optimizer;
  if (dataset.source == Source::table_file && has_velocity(optimizer))
    return descent_rate_on_a_table(learning);
  if (dataset.source == Source::table_file && optimizer == Optimizer::rmsprop) return 0.003F;
  const bool real_data = dataset.source == Source::table_file || dataset.source == Source::images;
  switch (optimizer) {
    case Optimizer::sgd:
    case Optimizer::quickprop:
      return real_data ? 0.05F : 0.5F;
    case Optimizer::nesterov:
      return real_data ? 0.01F : 0.1F;
    case Optimizer::rprop:
      return 0.1F;
    case Optimizer::rmsprop:
    case Optimizer::adam:
      break;
  }
  return 0.001F;
}

// A linear neuron's steps grow without bound once the rate times a pattern's squared length passes 2.
float stable_for_a_line(float eta, const Matrix& inputs) {
  double longest = 0;
  for (std::size_t row = 0; row < inputs.rows; ++row) {
    const std::span<const float> pattern = inputs.row(row);
    longest = std::max(longest, std::inner_product(pattern.begin(), pattern.end(), pattern.begin(), 1.0));
  }
  return eta * longest < 2 ? eta : static_cast<float>(to_number(short_text(1 / longest, 1)).value_or(eta));
}

// The optimizer for which a choice of this rank was made.
Optimizer optimizer_at(const Choices& choices, Rank rank) {
  const Choice* choice = choices.find("optimizer", rank);
  return choice != nullptr ? settings_from({{*choice}, {}, {}}).learning.optimizer : Learning{}.optimizer;
}

void suit_optimizer(Learning& learning, const NetworkSettings& network, const Choices& choices,
                    const Dataset& dataset) {
  const auto chosen_for_it = [&](std::string_view key) {
    return choices.find(key) != nullptr && optimizer_at(choices, choices.rank_of(key)) == learning.optimizer;
  };
  if (!chosen_for_it("eta")) {
    learning.eta = usual_eta(learning, dataset);
    const bool is_a_line = network.hidden.empty() && network.output_activation == Activation::linear;
    if (is_a_line && learning.optimizer == Optimizer::sgd && dataset.source != Source::table_file)
      learning.eta = stable_for_a_line(learning.eta, dataset.train.inputs);
  }
  const bool needs_all_patterns =
      learning.optimizer == Optimizer::rprop || learning.optimizer == Optimizer::quickprop;
  if (needs_all_patterns && !chosen_for_it("batch")) learning.batch = kFullBatch;
  if (learning.batch == kFullBatch) learning.shuffle = false;
}

void suit_loss(Learning& learning, const Choices& choices, Activation output) {
  const Rank loss = choices.rank_of("loss");
  const Rank output_rank = std::max(choices.rank_of("output_activation"), choices.rank_of("weights"));
  if (output == Activation::softmax && loss == kUnchosen) learning.loss = Loss::cross_entropy;
  const bool gives_probabilities = output == Activation::sigmoid || output == Activation::softmax;
  if (!gives_probabilities && (loss == kDefault || loss < output_rank)) learning.loss = Loss::squared;
}

void describe_given_weights(NetworkSettings& network) {
  if (!network.weights) return;
  network.hidden.clear();
  network.activation.clear();
  for (const Layer& layer : network.weights->layers) {
    network.hidden.push_back(layer.neurons());
    network.activation.push_back(layer.activation);
  }
  network.output_activation = network.activation.back();
  network.hidden.pop_back();
  if (!network.hidden.empty()) network.activation.pop_back();
}

// A round number that gives from 200 to 500 rows.
Epoch usual_log_interval(Epoch epochs) {
  Epoch interval = 1;
  for (Epoch power = 1; power <= epochs; power *= 10) {
    for (const Epoch round : {power, 2 * power, 5 * power}) {
      if (round * 200 <= epochs) interval = round;
    }
  }
  return interval;
}

std::string usual_title(const Choices& choices, const DataSettings& data) {
  if (data.formula) return *data.formula;
  if (!data.data || choices.rank_of("data") < kTyped) return choices.problem_name;
  const std::filesystem::path file = *data.data;
  return file == "-" ? "Standard input"
                     : (file.has_filename() ? file : file.parent_path()).filename().string();
}

}  // namespace

Settings settings_for(Choices choices, const DataSettings& data, const Dataset& dataset) {
  NetworkSettings network = settings_from(choices).network;
  describe_given_weights(network);
  if (network.output_activation == Activation::step && network.hidden.empty()) {
    add_defaults(choices,
                 {{"spacing", "step"}, {"optimizer", "sgd"}, {"eta", "0.5"}, {"batch", "1"}, {"decay", "0"}});
  }
  add_defaults_of_data(choices, dataset);

  Settings settings = settings_from(choices);
  settings.data = data;
  describe_given_weights(settings.network);
  suit_optimizer(settings.learning, settings.network, choices, dataset);
  suit_loss(settings.learning, choices, settings.network.output_activation);
  if (choices.find("log_every") == nullptr && !dataset.truth_table) {
    settings.output.log_every = usual_log_interval(settings.learning.epochs);
  }
  // run.json does not hold a seed without effect, so the summary must not depend on it.
  if (!setting_for_key("seed").why_unused(settings, dataset).empty())
    settings.network.seed = NetworkSettings().seed;
  PictureSettings& pictures = settings.pictures;
  if (pictures.title.empty()) pictures.title = as_utf8(usual_title(choices, data));
  if (pictures.video && choices.find("frame_format") == nullptr) pictures.formats.clear();
  return settings;
}

}  // namespace mlpviz
