#include "train/diagnosis.h"

#include <doctest/doctest.h>

#include "support/made_up.h"
#include "train/run.h"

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
  return diagnose(recording.history.outcome, dataset, settings.learning);
}

Finding finding_of(const Settings& settings, const Dataset& dataset = xor_dataset()) {
  return diagnosis_of(settings, dataset).value().finding;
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

}  // namespace mlpviz::testing
