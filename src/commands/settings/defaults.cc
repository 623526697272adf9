#include "commands/settings/defaults.h"

#include <cmath>
#include <numeric>

#include "core/base/numbers.h"
#include "core/scene/typography.h"
#include "io/files/json_values.h"
#include "io/files/utf8.h"
#include "io/render/video.h"

namespace mlpviz {
namespace {

Settings defaults_for_images() {
  Settings usual;
  usual.network.hidden = {300, 100};
  usual.network.activation = {Activation::relu};
  usual.network.init = {Init::Kind::he};
  usual.learning = {.optimizer = Optimizer::adam, .batch = 128, .shuffle = true, .epochs = 10};
  return usual;
}

// Without a narrow layer, it would only learn to copy. A narrow layer of ReLUs dies easily.
Settings defaults_for_an_autoencoder(const Dataset& dataset) {
  Settings usual;
  usual.network.hidden = {32, 2, 32};
  usual.network.activation = {Activation::tanh};
  usual.network.output_activation = Activation::linear;
  usual.network.init = {Init::Kind::xavier};
  const Epoch epochs = std::clamp<Epoch>(2'000'000 / dataset.train.size(), 10, 500);
  usual.learning = {.optimizer = Optimizer::adam,
                    .eta = 0.01F,
                    .batch = 32,
                    .shuffle = true,
                    .epochs = epochs,
                    .schedule = {Schedule::Kind::cosine}};
  if (dataset.source != Source::images) return usual;
  usual.network.hidden = {128, 2, 128};
  usual.network.activation = {Activation::leaky_relu};
  usual.network.output_activation = Activation::sigmoid;
  usual.learning = defaults_for_images().learning;
  return usual;
}

bool is_real_data(const Dataset& dataset) {
  return dataset.source == Source::table_file || dataset.source == Source::images;
}

// What is not named here stays as in the textbook, which the types themselves have as their defaults.
Settings defaults_for(const Dataset& dataset, const std::optional<TableFigures>& table) {
  if (dataset.coding.autoencodes) return defaults_for_an_autoencoder(dataset);
  Settings usual;
  if (table) usual = defaults_for_a_table(*table, dataset.coding.task);
  if (dataset.source == Source::images) usual = defaults_for_images();
  const Coding& coding = dataset.coding;
  if (coding.task == Task::regress) usual.network.output_activation = Activation::linear;
  if (coding.classes.size() > 2) usual.network.output_activation = Activation::softmax;
  if (coding.task == Task::classify && is_real_data(dataset)) usual.learning.loss = Loss::cross_entropy;
  return usual;
}

bool is_a_perceptron(const NetworkSettings& network) {
  return network.hidden.empty() && network.output_activation == Activation::step;
}

// Whatever the data, a perceptron learns by its own rule.
Settings defaults_for_a_perceptron(Settings usual) {
  usual.learning.optimizer = Optimizer::sgd;
  usual.learning.eta = usual_eta(Optimizer::sgd);
  usual.learning.batch = 1;
  usual.learning.decay = 0;
  usual.learning.l1 = 0;
  usual.learning.schedule = {};
  return usual;
}

// Momentum lengthens the steps, and a small batch makes them erratic.
float descent_rate_on_a_table(const Learning& learning) {
  const bool small_batch = learning.batch < 16;
  if (learning.momentum > 0.5F) return small_batch ? 0.001F : 0.01F;
  return small_batch ? 0.01F : 0.1F;
}

// For another optimizer than the one that the rate in the settings was meant for.
float eta_for(const Learning& learning, const Dataset& dataset) {
  const Optimizer optimizer = learning.optimizer;
  if (!is_real_data(dataset)) return usual_eta(optimizer);
  if (dataset.source == Source::table_file) {
    if (has_velocity(optimizer)) return descent_rate_on_a_table(learning);
    if (optimizer == Optimizer::rmsprop) return 0.003F;
  }
  if (optimizer == Optimizer::sgd || optimizer == Optimizer::quickprop) return 0.05F;
  return optimizer == Optimizer::nesterov ? 0.01F : usual_eta(optimizer);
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

// A rate and a batch were meant for the optimizer that held where they were chosen, or else for the usual
// one.
void suit_optimizer(Settings& settings, Optimizer usual, const Choices& choices, const Dataset& dataset) {
  Learning& learning = settings.learning;
  const auto meant_for_it = [&](std::string_view key) {
    const Choice* then = choices.find("optimizer", choices.rank_of(key));
    return (then != nullptr ? then->alone().learning.optimizer : usual) == learning.optimizer;
  };
  const bool keeps_eta = meant_for_it("eta");
  if (!keeps_eta) learning.eta = eta_for(learning, dataset);
  const NetworkSettings& network = settings.network;
  const bool fits_a_line = network.hidden.empty() && network.output_activation == Activation::linear &&
                           learning.optimizer == Optimizer::sgd && dataset.source != Source::table_file;
  if (fits_a_line && !(keeps_eta && choices.has("eta")))
    learning.eta = stable_for_a_line(learning.eta, dataset.train.inputs);
  if (needs_all_patterns(learning.optimizer) && !meant_for_it("batch")) learning.batch = kFullBatch;
  if (learning.batch == kFullBatch) learning.shuffle = false;
}

Loss loss_for(const Settings& settings, const Choices& choices) {
  const Activation output = settings.network.output_activation;
  if (output == Activation::softmax && !choices.has("loss")) return Loss::cross_entropy;
  if (output == Activation::softmax || output == Activation::sigmoid) return settings.learning.loss;
  // Other outputs are no probabilities, so cross-entropy stays only to be refused where it was chosen for
  // them.
  const Rank output_rank = std::max(choices.rank_of("output_activation"), choices.rank_of("weights"));
  return choices.has("loss") && choices.rank_of("loss") >= output_rank ? settings.learning.loss
                                                                       : Loss::squared;
}

void suit_video(PictureSettings& pictures, const Choices& choices) {
  if (!choices.has("frame_format")) pictures.formats.clear();
  if (choices.rank_of("background") < kTyped) pictures.background = Background::theme;
  if (!pictures.seconds) return;
  const double rate = is_gif(*pictures.video) ? std::min(pictures.fps, kFastestGif) : pictures.fps;
  pictures.frames = static_cast<std::size_t>(std::max(std::round(*pictures.seconds * rate), 1.0));
}

std::string usual_title(const Choices& choices, const DataSettings& data) {
  if (data.formula) return formula_text(*data.formula);
  if (!data.data || choices.rank_of("data") < kTyped) return choices.problem_name;
  if (*data.data == "-") return "Standard input";
  if (*data.data == kInMemory)
    return data.autoencode ? "Autoencoder" : "Predicting " + listed(data.target, "and");
  const std::filesystem::path file = data.data->has_filename() ? *data.data : data.data->parent_path();
  // Packages keep their images in such folders, whose names say nothing.
  const bool nameless =
      (file.filename() == "data" || file.filename() == "raw") && file.parent_path().has_filename();
  return (nameless ? file.parent_path() : file).filename().string();
}

}  // namespace

Epoch usual_log_interval(Epoch epochs, const Dataset& dataset) {
  if (dataset.truth_table) return OutputSettings().log_every;
  Epoch interval = 1;
  for (Epoch power = 1; power <= epochs; power *= 10) {
    for (const Epoch round : {power, 2 * power, 5 * power}) {
      if (round * 200 <= epochs) interval = round;
    }
  }
  return interval;
}

NetworkSettings with_shape_of_weights(NetworkSettings network) {
  if (!network.weights) return network;
  network.hidden.clear();
  network.activation.clear();
  for (const Layer& layer : network.weights->layers) {
    network.hidden.push_back(layer.neurons());
    network.activation.push_back(layer.activation);
  }
  network.output_activation = network.activation.back();
  network.hidden.pop_back();
  if (!network.hidden.empty()) network.activation.pop_back();
  return network;
}

std::optional<TableFigures> figures_for_defaults(const Dataset& dataset, bool with_noise) {
  if (dataset.source != Source::table_file || dataset.coding.autoencodes) return std::nullopt;
  return with_noise ? figures_of_table(dataset) : size_of_table(dataset);
}

PictureSettings pictures_for(const Choices& choices, const Settings& settings, PictureSettings usual) {
  Settings chosen;
  PictureSettings& pictures = chosen.pictures = std::move(usual);
  if (is_a_perceptron(settings.network)) pictures.spacing = Spacing::step;
  for (const Choice& choice : choices.all) {
    if (choice.setting->group == Group::pictures) choice.apply_to(chosen);
  }
  if (pictures.title.empty()) pictures.title = as_utf8(usual_title(choices, settings.data));
  if (pictures.video) suit_video(pictures, choices);
  return pictures;
}

Settings settings_for(const Choices& choices, const DataSettings& data, const Dataset& dataset,
                      std::optional<TableFigures> table) {
  if (!table) table = figures_for_defaults(dataset, follows_noise(choices, dataset));
  Settings usual = defaults_for(dataset, table);
  Settings settings = settings_from(choices, usual);
  NetworkSettings network = with_shape_of_weights(std::move(settings.network));
  if (is_a_perceptron(network)) {
    usual = defaults_for_a_perceptron(std::move(usual));
    settings = settings_from(choices, usual);
  }
  settings.data = data;
  settings.network = std::move(network);
  suit_optimizer(settings, usual.learning.optimizer, choices, dataset);
  if (table) {
    suit_table_defaults(settings, choices);
    settings.reason_for_defaults = reason_for_defaults(*table, settings, choices);
  }
  settings.learning.loss = loss_for(settings, choices);
  if (!choices.has("log_every"))
    settings.output.log_every = usual_log_interval(settings.learning.epochs, dataset);
  // run.json does not hold a seed without effect, so the summary must not depend on it.
  if (!setting_for_key("seed").why_unused(settings, dataset).empty())
    settings.network.seed = NetworkSettings().seed;
  settings.pictures = pictures_for(choices, settings);
  settings.explanation.notation = settings.pictures.notation.value_or(Notation::bias);
  return settings;
}

}  // namespace mlpviz
