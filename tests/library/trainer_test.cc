#include "mlpviz/trainer.h"

#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "core/train/recording.h"
#include "mlpviz/evaluate.h"
#include "support/made_up.h"

namespace mlpviz::testing {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

Dataset xor_from_arrays() {
  return make_dataset(matrix_of({{0, 0}, {0, 1}, {1, 0}, {1, 1}}), matrix_of({{0}, {1}, {1}, {0}}),
                      Task::classify);
}

}  // namespace

TEST_CASE("a step has the numbers of Mazur's worked example") {
  const Network start{{layer_of({{0.15F, 0.2F}, {0.25F, 0.3F}}, {0.35F, 0.35F}),
                       layer_of({{0.4F, 0.45F}, {0.5F, 0.55F}}, {0.6F, 0.6F})}};
  Trainer trainer(start, make_dataset(matrix_of({{0.05F, 0.1F}}), matrix_of({{0.01F, 0.99F}}), Task::regress),
                  {.freeze_biases = true});
  CHECK(trainer.score().train.error == doctest::Approx(0.298371109));
  const StepTrace step = trainer.step();
  CHECK(step.layers[1].outputs.at(0, 0) == doctest::Approx(0.75136507));
  CHECK(step.gradient.layers[1].weights.at(0, 0) == doctest::Approx(0.082167041));
  CHECK(trainer.network().layers[1].weights.at(0, 0) == doctest::Approx(0.35891648));
  CHECK(trainer.score().train.error == doctest::Approx(0.291027924));
}

TEST_CASE("any mix of steps and epochs gives the weights and the history of one run") {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    CAPTURE(seed);
    Random random(seed, Stream::order);
    const Dataset data = random_dataset(random, 7, 3, 2);
    const Network start = make_network({3, 4, 2}, {.seed = seed});
    const Learning learning{.optimizer = static_cast<Optimizer>(seed % 4),
                            .batch = 1 + seed % 3,
                            .shuffle = seed % 2 == 0,
                            .epochs = 12};
    Trainer whole(start, data, learning);
    CHECK(whole.run() == Status::epoch_limit);

    Trainer mixed(start, data, learning);
    while (mixed.status() == Status::running) {
      if (random.below(4) > 0) {
        mixed.step();
      } else {
        mixed.run_epochs(random.below(3));
      }
    }
    CHECK(mixed.status() == Status::epoch_limit);
    CHECK(mixed.network() == whole.network());
    CHECK(mixed.history().curve == whole.history().curve);
    CHECK(mixed.history().curve.size() == 13);
  }
}

TEST_CASE("steps heed the stop rule, and may go on past it and past the limit") {
  const Learning learning{.eta = 2, .stop = {StopRule::Figure::error, 0.01}};
  Trainer whole(make_network({2, 3, 1}), xor_from_arrays(), learning);
  REQUIRE(whole.run() == Status::converged);
  Trainer stepped(make_network({2, 3, 1}), xor_from_arrays(), learning);
  while (stepped.status() == Status::running) stepped.step();
  CHECK(stepped.status() == Status::converged);
  CHECK(stepped.epoch() == whole.epoch());
  CHECK(whole.step().update == 4 * stepped.epoch() + 1);
  CHECK(whole.network() != stepped.network());

  Trainer limited(make_network({2, 1}), xor_from_arrays(), {.epochs = 1});
  for (int step = 0; step < 9; ++step) limited.step();
  CHECK(limited.run() == Status::epoch_limit);
  CHECK(limited.epoch() == 2);
}

TEST_CASE("a run that was stopped goes on to the same weights") {
  const Learning learning{.optimizer = Optimizer::adam, .shuffle = true, .epochs = 900};
  Trainer whole(make_network({2, 3, 1}), xor_from_arrays(), learning);
  whole.run();
  Trainer stopped(make_network({2, 3, 1}), xor_from_arrays(), learning);
  std::stop_source source;
  const auto stop_half_way = [&](std::string_view, double done) {
    if (done >= 0.5) source.request_stop();
  };
  CHECK(stopped.run({.progress = stop_half_way, .stop = source.get_token()}) == Status::interrupted);
  CHECK(stopped.epoch() < 900);
  stopped.step();
  CHECK(stopped.run({.stop = source.get_token()}) == Status::interrupted);
  CHECK(stopped.run() == Status::epoch_limit);
  CHECK(stopped.network() == whole.network());
}

TEST_CASE("a trainer outlives the dataset that it was given, and can be moved") {
  std::vector<Trainer> trainers;
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    trainers.push_back(
        Trainer(make_network({2, 4, 1}, {.seed = seed}), xor_from_arrays(), {.eta = 2, .epochs = 3000}));
  for (Trainer& trainer : trainers) {
    trainer.run();
    CHECK(trainer.score().train.accuracy == 1.0);
  }
}

TEST_CASE("a run that diverges returns to its last finite epoch, by epochs, by steps or by both") {
  const Network start = make_network({2, 2, 1}, {.output_activation = Activation::linear});
  Trainer by_epochs(start, xor_from_arrays(), {.eta = 50});
  CHECK(by_epochs.run() == Status::diverged);
  CHECK(std::isfinite(by_epochs.score().train.error));
  CHECK_THROWS_WITH_AS(by_epochs.step(), doctest::Contains("diverged"), InputError);
  for (const Epoch between_steps : {0, 1}) {
    Trainer by_steps(start, xor_from_arrays(), {.eta = 50});
    while (by_steps.run_epochs(between_steps) == Status::running) by_steps.step();
    CHECK(by_steps.status() == Status::diverged);
    CHECK(by_steps.score() == by_epochs.score());
    CHECK(by_steps.network() == by_epochs.network());
    CHECK(by_steps.history().curve == by_epochs.history().curve);
  }
}

TEST_CASE("a history that outgrows its memory is thinned, and replays stay exact") {
  const Dataset data = xor_from_arrays();
  const Learning learning{.momentum = 0.5F, .epochs = 300};
  const Network start = make_network({2, 2, 1});
  constexpr std::size_t kBytesOfAnEpoch = sizeof(float) * 3 * 9;
  for (const std::size_t room : {1, 2, 10}) {
    SingleTrainer run({start}, data, learning);
    Recorder recorder(learning, true, room * kBytesOfAnEpoch);
    for (recorder.note(run); run.status() == Status::running; recorder.note(run))
      run.advance_to(recorder.next());
    const Recording recording = std::move(recorder).finish(run.state(), run.snapshot());
    CHECK(recording.checkpoints.size() <= room);
    CHECK(2 * recording.checkpoints.size() >= room);
    Replay replay(recording, data, learning);
    for (const Epoch epoch : {299, 17, 150}) {
      Trainer straight(start, data, learning);
      straight.run_epochs(epoch);
      CHECK(replay.at(epoch).network == straight.network());
    }
  }
}

TEST_CASE("the rate and the batch follow the optimizer") {
  CHECK(Learning{}.eta == 0.5F);
  CHECK(Learning{.optimizer = Optimizer::adam}.eta == 0.001F);
  CHECK(Learning{.optimizer = Optimizer::rprop}.batch == kFullBatch);
}

TEST_CASE("labels become classes") {
  const Matrix inputs = matrix_of({{1}, {2}, {3}, {4}});
  const Dataset three = make_dataset(inputs, matrix_of({{7}, {-1}, {10}, {7}}), Task::classify);
  CHECK(three.coding.classes == Names{"-1", "7", "10"});
  CHECK(three.train.targets == matrix_of({{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}}));
  const Dataset two = make_dataset(inputs, matrix_of({{2}, {1}, {1}, {2}}), Task::classify);
  CHECK(two.coding.classes == Names{"1", "2"});
  CHECK(two.train.targets == matrix_of({{1}, {0}, {0}, {1}}));
  CHECK(make_dataset(matrix_of({{5}}), matrix_of({{1}}), Task::classify).train.targets == matrix_of({{1}}));
  CHECK(make_dataset(inputs, three.train.targets, Task::classify).coding.classes == Names{"0", "1", "2"});
  CHECK(make_dataset(matrix_of({{5}}), matrix_of({{1, 1}}), Task::classify).coding.classes.empty());
  CHECK(make_dataset(inputs, inputs, Task::regress).train.targets == inputs);
}

TEST_CASE("test patterns get the classes of the training patterns") {
  const Matrix inputs = matrix_of({{1}, {2}, {3}});
  Dataset three = make_dataset(inputs, matrix_of({{0}, {1}, {3}}), Task::classify);
  CHECK(make_patterns(three, matrix_of({{9}}), matrix_of({{3}})).targets == matrix_of({{0, 0, 1}}));
  CHECK_THROWS_WITH(make_patterns(three, matrix_of({{9}}), matrix_of({{2}})), doctest::Contains("label 2"));
  three.coding.inputs[0].scaling.offset = 2;
  CHECK_THROWS_WITH(make_patterns(three, matrix_of({{9}}), matrix_of({{3}})), doctest::Contains("scaled"));

  const Matrix labels = matrix_of({{1}, {2}, {2}});
  Dataset two = make_dataset(inputs, labels, Task::classify);
  const Network linear = make_network({1, 1}, {.output_activation = Activation::linear});
  two.test = {inputs, labels};
  CHECK_THROWS_WITH(Trainer(linear, two), doctest::Contains("make_patterns"));
  two.test = make_patterns(two, inputs, labels);
  const Score score = Trainer(linear, two).score();
  CHECK(score.test == score.train);
}

#define CHECK_REFUSES(call, cause) CHECK_THROWS_WITH_AS(call, doctest::Contains(cause), InputError)

TEST_CASE("bad arrays and shapes are refused by name") {
  const Matrix column = matrix_of({{0}, {1}});
  CHECK_REFUSES(matrix_of({{1, 2}, {3}}), "row 2 has 1 values");
  CHECK_REFUSES(make_dataset({}, {}, Task::regress), "at least one pattern");
  CHECK_REFUSES(make_dataset({2, 2, {1}}, column, Task::regress), "1 values for 2 rows of 2");
  CHECK_REFUSES(make_dataset(matrix_of({{1}}), column, Task::regress), "1 rows of inputs, but 2");
  CHECK_REFUSES(make_dataset(matrix_of({{kNan}, {1}}), column, Task::regress), "finite");
  CHECK_REFUSES(make_dataset(column, matrix_of({{0.5F}, {1}}), Task::classify), "no whole number");
  CHECK_REFUSES(make_dataset(column, matrix_of({{3}, {3}}), Task::classify), "needs two");
  CHECK_REFUSES(make_dataset(column, matrix_of({{0, 2}, {1, 0}}), Task::classify), "only 0 and 1");

  CHECK_REFUSES(make_network({2}), "inputs and of its outputs");
  CHECK_REFUSES(make_network({2, 0, 1}), "needs a neuron");
  CHECK_REFUSES(make_network({SIZE_MAX, SIZE_MAX}), "10,000,000 weights");
  CHECK_REFUSES(make_network(std::vector<std::size_t>(300, 1)), "hidden layers");
  CHECK_REFUSES(make_network({2, 2, 1}, {.activation = {}}), "0 activations for 1");
  CHECK_REFUSES(make_network({2, 1}, {.activation = {Activation::step}}), "output_activation");
  CHECK_REFUSES(make_network({2, 2, 1}, {.init_biases = {1, 2, 3}}), "3 starting biases");
  CHECK_REFUSES(make_network({2, 1}, {.init = {Init::Kind::uniform, {1, -1}}}), "low end first");
  CHECK_REFUSES(make_network({2, 1}, {.init = {Init::Kind::grid, {-1, 1}, 0}}), "step");
  CHECK_REFUSES(make_network({2, 1}).with_parameters(column.values), "3 weights and biases, not 2");
}

TEST_CASE("a run that cannot work is refused by name") {
  const Dataset data = xor_from_arrays();
  const Network network = make_network({2, 2, 1});
  CHECK_REFUSES(Trainer({}, data), "no layers");
  CHECK_REFUSES(Trainer(network, nullptr), "no dataset");
  CHECK_REFUSES(Trainer(make_network({3, 1}), data), "takes 3 inputs");
  CHECK_REFUSES(Trainer(network, data, {.batch = 0}), "batch");
  CHECK_REFUSES(Trainer(network, data, {.eta = kNan}), "eta");
  CHECK_REFUSES(Trainer(network, data, {.epochs = kLastEpoch}), "epochs");
  CHECK_REFUSES(Trainer(network, data, {}, {.threads = 0}), "threads");
  CHECK_REFUSES(Trainer(make_network({2, 1}, {.output_activation = Activation::softmax}), data), "softmax");
  CHECK_REFUSES(Trainer(make_network({2, 2, 1}, {.activation = {Activation::step}}), data), "no gradient");
  CHECK_REFUSES(
      Trainer(make_network({1, 1}), make_dataset(matrix_of({{1}}), matrix_of({{20}}), Task::regress)),
      "cannot reach the target 20");

  CHECK_REFUSES(Trainer(network, data, {.momentum = 1}), "below 1");
  CHECK_REFUSES(Trainer(network, data, {.optimizer = Optimizer::adam, .momentum = 0.9F}), "no effect");
  CHECK_REFUSES(Trainer(network, data, {.stop = {StopRule::Figure::accuracy, 95}}), "at most 1");
  CHECK_REFUSES(Trainer(network, data, {.stop = {.bound = 0.01}}), "no figure");
  CHECK_REFUSES(Trainer(network.with_parameters(std::vector(9, kNan)), data),
                "starting weights must be finite");
  const auto with_changed = [&](const std::function<void(Dataset&)>& change) {
    Dataset changed = data;
    change(changed);
    return Trainer(network, changed);
  };
  CHECK_REFUSES(with_changed([](Dataset& own) { own.coding = {}; }), "make 0 inputs");
  CHECK_REFUSES(with_changed([](Dataset& own) { own.coding.classes = {"a", "b", "c"}; }), "3 outputs");
  CHECK_REFUSES(with_changed([](Dataset& own) { own.coding.image = ImageShape{5, 5}; }), "image");
  CHECK_REFUSES(with_changed([](Dataset& own) { own.coding.inputs[0].scaling.spread = 0; }), "spread");
  CHECK_REFUSES(with_changed([](Dataset& own) { own.test = {matrix_of({{kNan, 0}}), matrix_of({{1}})}; }),
                "the test patterns: the inputs");

  CHECK_REFUSES(outputs_of(network, data.train.inputs, 0), "threads");
  CHECK_REFUSES(evaluate(network, {}, data.coding, Loss::squared), "no patterns");
  CHECK_REFUSES(gradient_of(network, {}, Loss::squared), "at least one pattern");
  CHECK_REFUSES(gradient_of(make_network({2, 1}, {.output_activation = Activation::tanh}), data.train,
                            Loss::cross_entropy),
                "cross-entropy");
  CHECK_REFUSES(transfer_of(Activation::softmax, data.train.inputs.values), "softmax");
  CHECK(outputs_of(network, {}).rows == 0);
}

}  // namespace mlpviz::testing
