#include "core/train/diagnosis.h"

#include <doctest/doctest.h>

#include "commands/settings/training.h"
#include "commands/train/advice.h"
#include "core/train/recording.h"
#include "support/made_up.h"

namespace mlpviz::testing {
namespace {

Settings xor_settings() {
  Settings settings;
  settings.network.hidden = {2};
  settings.learning.stop = {StopRule::Figure::error, 0.0005};
  settings.learning.epochs = 5000;
  settings.pictures.frames = 0;
  return settings;
}

std::optional<Diagnosis> diagnosis_of(const Settings& settings, const Dataset& dataset = xor_dataset()) {
  const Recording recording = record_run(settings, dataset, [](const Snapshot&) {}, {});
  return diagnosis_with_advice(recording.history.outcome, dataset, settings);
}

Finding finding_of(const Settings& settings, const Dataset& dataset = xor_dataset()) {
  return diagnosis_of(settings, dataset).value().finding;
}

// Evenly spaced on [-1, 1].
Dataset curve_dataset(const std::function<float(float)>& curve) {
  std::vector<std::vector<float>> inputs;
  std::vector<std::vector<float>> targets;
  for (int k = -20; k <= 20; ++k) {
    inputs.push_back({static_cast<float>(k) / 20});
    targets.push_back({curve(inputs.back()[0])});
  }
  Dataset dataset = dataset_of(inputs, targets);
  dataset.truth_table = false;
  dataset.coding.task = Task::regress;
  return dataset;
}

}  // namespace

TEST_CASE("a run that was only cut short is still improving") {
  Settings settings = xor_settings();
  settings.network.hidden = {4};
  CHECK_FALSE(diagnosis_of(settings));
  for (const Epoch limit : {100UL, 2000UL}) {
    settings.learning.epochs = limit;
    CHECK(finding_of(settings) == Finding::improving);
  }
}

TEST_CASE("a local minimum names the patterns that stay wrong") {
  // Both hidden neurons are silenced by x1, so the output cannot tell (1, 0) from (1, 1).
  Settings settings = xor_settings();
  settings.network.weights = {{layer_of({{-8, 4}, {-8, -4}}, {-2, 2}), layer_of({{4, -4}}, {0})}};
  const Diagnosis diagnosis = diagnosis_of(settings).value();
  CHECK(diagnosis.finding == Finding::stuck);
  CHECK(diagnosis.sentence.find("for (1, 0) and (1, 1);") != std::string::npos);
}

TEST_CASE("too few neurons are blamed only where one line cannot do") {
  Settings settings = xor_settings();
  for (const auto& hidden : {std::vector<std::size_t>{}, {1}}) {
    settings.network.hidden = hidden;
    CHECK(finding_of(settings) == Finding::too_few_neurons);
  }
  Dataset conjunction = xor_dataset();
  conjunction.train.targets.values = {0, 0, 0, 1};
  settings.learning.epochs = 300;
  CHECK(finding_of(settings, conjunction) == Finding::improving);
}

TEST_CASE("advice to replace given weights names a start, even beside --init-biases") {
  Settings settings = xor_settings();
  settings.network.hidden.clear();
  settings.network.weights = make_network({2, 1});
  settings.network.init_biases = {0, 0, 0};
  CHECK(diagnosis_of(settings).value().sentence.find("--init xavier in place") != std::string::npos);
}

TEST_CASE("neurons that start at zero stay alike, with or without a stop rule") {
  Settings settings = xor_settings();
  settings.network.init.kind = Init::Kind::zero;
  CHECK(finding_of(settings) == Finding::alike);
  settings.learning.stop = {};
  CHECK(finding_of(settings) == Finding::alike);
}

TEST_CASE("saturated and dead layers are told apart") {
  Settings settings = xor_settings();
  settings.network.weights = {{layer_of({{1, 1}, {1, 2}}, {-40, -50}), layer_of({{1, -1}}, {0})}};
  CHECK(finding_of(settings) == Finding::saturated);
  settings.network.weights->layers[0].activation = Activation::relu;
  CHECK(finding_of(settings) == Finding::dead);
}

TEST_CASE("a rate too large to settle is called oscillating") {
  // No line fits these points, so each shuffled pattern pulls the fit its own way.
  Dataset dataset = dataset_of({{-1}, {-0.5F}, {0}, {0.5F}, {1}}, {{-1}, {0}, {-0.5F}, {1}, {0.8F}});
  dataset.coding.task = Task::regress;
  Settings settings = xor_settings();
  settings.network.hidden = {};
  settings.network.output_activation = Activation::linear;
  settings.learning.shuffle = true;
  CHECK(finding_of(settings, dataset) == Finding::oscillating);
}

TEST_CASE("the baselines are those worked out by hand") {
  const Dataset exclusive_or = xor_dataset();
  CHECK(Baselines(exclusive_or).constant() == 0.5);
  CHECK(Baselines(exclusive_or).neighbour() == 0);
  CHECK(Baselines(exclusive_or).line() >= 0.25);

  // The mean is 4. The nearest to 0, 1, 3 and 7 are 1, 0, 1 and 3. Sxy is 31, and Sxx 28.75.
  Dataset points = dataset_of({{0}, {1}, {3}, {7}}, {{1}, {3}, {3}, {9}});
  points.truth_table = false;
  points.coding.task = Task::regress;
  const Baselines baselines(points);
  CHECK(baselines.constant() == (9 + 1 + 1 + 25) / 4.0);
  CHECK(baselines.neighbour() == (4 + 4 + 0 + 36) / 4.0);
  CHECK(baselines.line() == doctest::Approx((36 - 31 * 31 / 28.75) / 4).epsilon(1e-4));
}

TEST_CASE("a linear regression is blamed for a curve, and not for a line or its noise") {
  Settings settings = xor_settings();
  settings.learning = {.eta = 0.02F, .epochs = 300, .stop = {}};
  settings.network.output_activation = Activation::linear;
  settings.network.activation = {Activation::linear};
  Random random(1, Stream::order);
  const auto noisy_line = [&](float x) { return x + static_cast<float>(random.uniform(-0.8, 0.8)); };
  for (const auto& hidden : {std::vector<std::size_t>{}, {3}}) {
    settings.network.hidden = hidden;
    CHECK(finding_of(settings, curve_dataset([](float x) { return x + x * x; })) == Finding::too_few_neurons);
    CHECK_FALSE(diagnosis_of(settings, curve_dataset([](float x) { return 2 * x + 1; })));
    CHECK_FALSE(diagnosis_of(settings, curve_dataset(noisy_line)));
    CHECK_FALSE(diagnosis_of(settings, curve_dataset([](float) { return 0.3F; })));
  }
}

}  // namespace mlpviz::testing
