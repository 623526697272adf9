#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "commands/settings/choices.h"
#include "commands/train/run_folder.h"
#include "core/base/random.h"
#include "io/store/weights_file.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

float any_finite_float(Random& random) {
  while (true) {
    const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()));
    if (std::isnormal(number)) return number;
  }
}

template <class Enum>
Enum any_of_enum(Random& random, std::size_t left_out = 0) {
  return static_cast<Enum>(random.below(names_of(Enum{}).size() - left_out));
}

Network any_network(Random& random) {
  Network network;
  std::size_t inputs = 1 + random.below(5);
  for (std::size_t left = 1 + random.below(4); left > 0; --left) {
    const std::size_t neurons = 1 + random.below(6);
    network.layers.push_back(
        {any_of_enum<Activation>(random, 1), Matrix::zeros(neurons, inputs), std::vector<float>(neurons)});
    inputs = neurons;
  }
  std::vector<float> values(network.parameter_count());
  for (float& value : values) value = any_finite_float(random);
  return network.with_parameters(values);
}

// Every field has an effect, so that all of them are stored.
Settings any_settings(Random& random) {
  const auto positive = [&] { return std::abs(any_finite_float(random)); };
  const auto coin = [&] { return random.below(2) == 1; };
  const auto interval = [&] { return Interval{random.uniform(-9, -1), random.uniform(1, 9)}; };
  Settings settings;
  DataSettings& data = settings.data;
  data.formula = "a*x";
  data.features = {"max(x,0)", "x^2"};
  data.inputs = {"a, \"b\" (c", "none"};
  data.parameters = {{"a", random.normal(0, 1e6)}};
  data.points = 1 + random.below(1000);
  data.test_split = random.uniform(0, 0.9);
  data.scale = any_of_enum<Scale>(random);
  data.levels = interval();
  data.format = {",;\t "[random.below(4)], ".," [random.below(2)], coin(), { "-", "none" }, "latin1"};
  data.data_seed = random.bits();
  NetworkSettings& network = settings.network;
  network.hidden = {1 + random.below(9), 1 + random.below(9)};
  network.activation = {Activation::sigmoid, any_of_enum<Activation>(random, 2)};
  network.output_activation = any_of_enum<Activation>(random);
  network.init = {Init::Kind::grid, interval(), random.uniform(0.01, 1)};
  network.init_biases = {any_finite_float(random)};
  network.seed = random.bits();
  settings.learning = {any_of_enum<Loss>(random),
                       any_of_enum<Optimizer>(random, 4),
                       positive(),
                       static_cast<float>(random.uniform(0, 0.99)),
                       positive(),
                       positive(),
                       positive(),
                       coin() ? kFullBatch : 1 + random.below(99),
                       coin(),
                       coin(),
                       random.below(1'000'000'000'000),
                       {static_cast<StopRule::Figure>(1 + random.below(4)), random.uniform(0, 1)}};
  if (settings.learning.batch == kFullBatch) settings.learning.shuffle = false;
  settings.pictures.frame_epochs = {random.below(99), kLastEpoch};
  settings.pictures.formats = {any_of_enum<Format>(random)};
  return settings;
}

}  // namespace

TEST_CASE("weights read back to the same bits") {
  CHECK(rc::check([](std::uint64_t seed) {
    Random random(seed, Stream::weights);
    const Network network = any_network(random);
    Coding coding{.task = Task::regress};
    for (std::size_t k = 0; k < network.inputs(); ++k)
      coding.inputs.push_back({"é \"" + std::to_string(k), {random.normal(0, 9), 1e-20}, {}});
    coding.targets.resize(network.outputs(), {"y", {random.normal(0, 1), random.uniform(1, 2)}, {}});
    const SavedNetwork saved = weights_in(parse_json(weights_text(network, coding)));
    RC_ASSERT(saved.network == network);
    RC_ASSERT(saved.coding.value() == coding);
  }));
}

TEST_CASE("run.json reads back to the same settings") {
  const Scratch folder;
  Dataset dataset;
  dataset.source = Source::table_file;
  CHECK(rc::check([&](std::uint64_t seed) {
    Random random(seed, Stream::weights);
    const Settings written = any_settings(random);
    const auto file = folder.write("run.json", run_text(written, dataset));
    const Settings read = settings_from(choices_from({{"problem", file}}, kTrain));
    RC_ASSERT(read.data == written.data);
    RC_ASSERT(read.network == written.network);
    RC_ASSERT(read.learning == written.learning);
    RC_ASSERT(read.pictures.frame_epochs == written.pictures.frame_epochs);
    RC_ASSERT(run_text(read, dataset) == run_text(written, dataset));
  }));
}

TEST_CASE("any text is either read as a setting or refused") {
  const auto texts = rc::gen::container<std::string>(rc::gen::elementOf(std::string("019-+.,:=ex( \xff")));
  CHECK(rc::check([&] {
    const std::string text = *rc::gen::resize(8, texts);
    for (const Setting& setting : all_settings()) {
      Settings settings;
      try {
        setting.read(text, settings);
      } catch (const InputError&) {
        continue;
      }
      const Json written = setting.write(settings);
      Settings again;
      setting.read(written, again);
      RC_ASSERT(setting.write(again).dump() == written.dump());
    }
  }));
}

TEST_CASE("a weights file typed by hand has thresholds or biases, and its faults are named") {
  const auto layers = [](const std::string& text) {
    return weights_in(parse_json(R"({"layers": [)" + text + "]}")).network;
  };
  const Layer layer =
      layers(R"({"activation": "step", "weights": [[1, 2], [3, 4]], "thresholds": [0.5, -1.5]})").layers[0];
  CHECK(layer == Layer{Activation::step, {2, 2, {1, 2, 3, 4}}, {-0.5F, 1.5F}});

  CHECK_THROWS_WITH(layers(R"({"weights": [[1, 2], [3]], "biases": [0, 0]})"),
                    "layer 1: weights: neuron 2 has 1 weights, but neuron 1 has 2");
  CHECK_THROWS_WITH(layers(R"({"weights": [[1]], "biases": [0], "thresholds": [0]})"),
                    "layer 1: a layer has either 'biases' or 'thresholds'");
  CHECK_THROWS_WITH(layers(R"({"weights": [[1]], "biases": [0]}, {"weights": [[1, 1]], "biases": [0]})"),
                    "layer 2: each neuron has 2 weights, but the layer before has 1 neurons");
  CHECK_THROWS_AS(layers(R"({"weights": [[1e39]], "biases": [0]})"), InputError);
  CHECK_THROWS_AS(layers(R"({"weights": [[null]], "biases": [0]})"), InputError);
  CHECK_THROWS_AS(layers(""), InputError);
}

}  // namespace mlpviz::testing
