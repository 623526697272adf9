#include "core/train/recording.h"

#include <doctest/doctest.h>

#include <cmath>
#include <set>

#include "commands/settings/training.h"
#include "mlpviz/evaluate.h"
#include "support/made_up.h"

namespace mlpviz::testing {
namespace {

Recording recorded(const Settings& settings, const Dataset& dataset, std::vector<Epoch>* logged = nullptr,
                   const Monitor& monitor = {}) {
  return record_run(
      settings, dataset,
      [&](const Snapshot& snapshot) {
        if (logged != nullptr) logged->push_back(snapshot.score.epoch);
      },
      monitor);
}

}  // namespace

TEST_CASE("the log gets epoch 0, the multiples and the last epoch, once each") {
  Settings settings;
  for (const auto& expected : {std::vector<Epoch>{0}, {0, 7}, {0, 50, 100}, {0, 50, 100, 120}}) {
    settings.learning.epochs = expected.back();
    std::vector<Epoch> logged;
    CHECK(recorded(settings, xor_dataset(), &logged).history.outcome.status == Status::epoch_limit);
    CHECK(logged == expected);
  }
}

TEST_CASE("a run stops at the first epoch that meets the rule, whatever is logged") {
  using Figure = StopRule::Figure;
  const Dataset dataset = xor_dataset();
  for (const StopRule rule : {StopRule{Figure::error, 0.01},
                              {Figure::sse, 0.01},
                              {Figure::max_error, 0.2},
                              {Figure::accuracy, 1}}) {
    Settings settings;
    SingleTrainer unruled({starting_network(settings.network, 2, 1)}, dataset, settings.learning);
    while (!is_met(rule, unruled.score().train)) unruled.advance_to(unruled.epoch() + 1);

    settings.learning.stop = rule;
    settings.output.log_every = 100000;
    settings.pictures.frames = 0;
    const Outcome outcome = recorded(settings, dataset).history.outcome;
    CHECK(outcome.status == Status::converged);
    CHECK(outcome.last.score.epoch == unruled.epoch());
  }
}

TEST_CASE("divergence leaves the last finite epoch, whatever is logged") {
  const Dataset dataset = xor_dataset();
  Settings settings;
  settings.network.output_activation = Activation::linear;
  settings.learning.eta = 2.5F;
  std::set<Epoch> last_epochs;
  for (const Epoch log_every : {1UL, 7UL, 100000UL}) {
    settings.output.log_every = log_every;
    settings.pictures.frames = log_every == 7 ? 12 : 0;
    std::vector<Epoch> logged;
    const Outcome outcome = recorded(settings, dataset, &logged).history.outcome;
    CHECK(outcome.status == Status::diverged);
    CHECK(std::isfinite(outcome.last.score.train.error));
    CHECK(outcome.last.score.train.error > 1e30);
    CHECK(std::set(logged.begin(), logged.end()).size() == logged.size());
    last_epochs.insert({logged.back(), outcome.last.score.epoch});
  }
  CHECK(last_epochs.size() == 1);
}

TEST_CASE("an interrupted run ends on a whole epoch") {
  const Dataset dataset = xor_dataset();
  std::stop_source source;
  Monitor monitor;
  monitor.stop = source.get_token();
  monitor.progress = [&](std::string_view, double done) {
    if (done > 0.1) source.request_stop();
  };
  Settings settings;
  const Outcome outcome = recorded(settings, dataset, nullptr, monitor).history.outcome;
  CHECK(outcome.status == Status::interrupted);
  settings.learning.epochs = outcome.last.score.epoch;
  CHECK(recorded(settings, dataset).history.outcome.last.network == outcome.last.network);
}

TEST_CASE("the outputs that a run keeps are those of its final weights, however it ends") {
  Dataset dataset = xor_dataset();
  dataset.test = dataset.train.subset(std::vector<std::size_t>{3, 1});
  // With so many patterns, the wide network's epochs are long enough to be interrupted.
  std::vector<std::size_t> repeated(5000);
  for (std::size_t k = 0; k < repeated.size(); ++k) repeated[k] = k % 4;
  dataset.train = dataset.train.subset(repeated);
  for (const std::size_t width : {2, 160}) {
    for (const StopRule rule : {StopRule(), {StopRule::Figure::error, 0}}) {
      for (const Status ending : {Status::epoch_limit, Status::interrupted, Status::diverged}) {
        Settings settings;
        settings.network.hidden = {width, width};
        settings.network.output_activation = Activation::linear;
        settings.learning.eta = ending == Status::diverged ? 50 : 0.001F;
        settings.learning.epochs = 3;
        settings.learning.stop = rule;
        std::stop_source source;
        const auto interrupt = [&](std::string_view, double done) {
          if (done > 0 && ending == Status::interrupted) source.request_stop();
        };
        const Recording recording =
            recorded(settings, dataset, nullptr, {.progress = interrupt, .stop = source.get_token()});
        const Outcome& outcome = recording.history.outcome;
        CHECK(outcome.status == ending);
        CHECK(recording.outputs.train == outputs_of(outcome.last.network, dataset.train.inputs));
        CHECK(recording.outputs.test == outputs_of(outcome.last.network, dataset.test.inputs));
      }
    }
  }
}

TEST_CASE("a replay returns to any epoch, in any order") {
  const Dataset dataset = xor_dataset();
  Settings settings;
  settings.learning.momentum = 0.5F;
  settings.learning.shuffle = true;
  const Recording recording = recorded(settings, dataset);
  CHECK(recording.history.path.size() < 500);
  Replay replay(recording, dataset, settings.learning);
  for (const Epoch epoch : {777UL, 778UL, 3UL, 19999UL, 20000UL, 0UL}) {
    SingleTrainer straight({starting_network(settings.network, 2, 1)}, dataset, settings.learning);
    straight.advance_to(epoch);
    CHECK(replay.at(epoch).network == straight.state().network);
  }
}

TEST_CASE("the snapshots between the first and the last take at most 50 MB, and replays stay exact") {
  const Dataset dataset = xor_dataset();
  for (const std::size_t width : {900, 1500}) {
    Settings settings;
    settings.network.hidden = {width, width};
    settings.learning.optimizer = Optimizer::adam;
    settings.learning.eta = 0.001F;
    settings.learning.batch = kFullBatch;
    settings.learning.epochs = 7;
    const Recording recording = recorded(settings, dataset);
    const std::size_t weights = recording.history.outcome.last.network.parameter_count();
    std::size_t floats = (recording.history.path.size() - 2) * weights;
    for (const RunState& kept : recording.checkpoints)
      floats += kept.epoch == 0 ? 0 : weights + kept.memory.size();
    CHECK(floats * sizeof(float) <= 50'000'000);
    SingleTrainer straight({starting_network(settings.network, 2, 1)}, dataset, settings.learning);
    straight.advance_to(5);
    CHECK(Replay(recording, dataset, settings.learning).at(5).network == straight.state().network);
  }
}

TEST_CASE("starting weights follow --init") {
  NetworkSettings settings;
  settings.hidden = {200};
  const auto first_weights = [&] { return starting_network(settings, 100, 1).layers[0].weights.values; };
  const auto mean_square = [&] {
    double total = 0;
    for (const float weight : first_weights()) total += weight * weight / 20000.0;
    return total;
  };
  CHECK(mean_square() * 3 == doctest::Approx(1).epsilon(0.02));
  settings.init.kind = Init::Kind::xavier;
  CHECK(mean_square() * (100 + 200) / 2 == doctest::Approx(1).epsilon(0.02));
  settings.init.kind = Init::Kind::he;
  CHECK(mean_square() * 100 / 2 == doctest::Approx(1).epsilon(0.02));

  settings.init = {Init::Kind::grid, {-0.3, 0.3}, 0.1};
  const std::vector<float> round = first_weights();
  CHECK(std::set(round.begin(), round.end()) == std::set{-0.3F, -0.2F, -0.1F, 0.0F, 0.1F, 0.2F, 0.3F});
  settings.init_biases = {0.25F, 0.5F};
  CHECK(first_weights() == round);
  CHECK(starting_network(settings, 100, 1).layers[1].biases == std::vector{0.5F});
}

}  // namespace mlpviz::testing
