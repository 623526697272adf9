// Bad arguments are refused with their cause.
#include <doctest/doctest.h>

#include <cmath>

#include "core/engine/single_trainer.h"
#include "mlpviz/error.h"
#include "mlpviz/evaluate.h"
#include "support/made_up.h"

#define CHECK_REFUSED(call, cause) CHECK_THROWS_WITH_AS(call, doctest::Contains(cause), InputError)

namespace mlpviz::testing {
namespace {

struct TrainerArguments {
  RunState start{{{layer_of({{1, 2}, {3, 4}, {5, 6}}, {0, 0, 0}), layer_of({{1, 2, 3}}, {0})}}};
  Dataset dataset = xor_dataset();
  Learning learning;

  Layer& layer(std::size_t index) { return start.network.layers[index]; }
  SingleTrainer trainer() const { return {start, dataset, learning}; }
};

}  // namespace

TEST_CASE_FIXTURE(TrainerArguments, "a trainer refuses a network that is not whole") {
  const Network whole = start.network;
  const auto refused = [&](const char* cause) {
    CHECK_REFUSED(trainer(), cause);
    CHECK_REFUSED(outputs_of(start.network, dataset.train.inputs), cause);
    start.network = whole;
  };
  start.network.layers.clear();
  refused("no layers");
  layer(1) = {};
  refused("layer 2 needs at least one neuron");
  layer(0).weights.values.pop_back();
  refused("5 values for 3 rows of 2");
  layer(0).biases.pop_back();
  refused("layer 1 has 2 biases for 3 neurons");
  layer(1) = layer_of({{1, 2}}, {0});
  refused("layer 2 takes 2 inputs, but layer 1 has 3 neurons");
  layer(0).activation = Activation::softmax;
  refused("only the last layer can be softmax");
  layer(0) = layer_of({{1}, {2}, {3}}, {0, 0, 0});
  refused("takes 1 inputs, but the patterns have 2");
}

TEST_CASE_FIXTURE(TrainerArguments, "a trainer refuses patterns that do not fit") {
  const auto refused = [&](const char* cause) {
    CHECK_REFUSED(trainer(), cause);
    dataset = xor_dataset();
  };
  dataset.train = {};
  refused("no training patterns");
  dataset.train.inputs.rows += std::size_t{1} << 63;
  refused("the inputs have 8 values");
  dataset.train.targets.values.clear();
  refused("the targets have 0 values");
  dataset.train.targets = Matrix::zeros(3, 1);
  refused("4 rows of inputs, but 3 of targets");
  dataset.train.targets = Matrix::zeros(4, 2);
  refused("1 outputs, but the patterns have 2 targets");
  dataset.test = {Matrix::zeros(1, 5), Matrix::zeros(1, 1)};
  refused("the test patterns: the network takes 2 inputs");
  dataset.train.inputs.at(2, 1) = NAN;
  refused("must be finite");
  dataset.train.targets.at(3, 0) = INFINITY;
  refused("must be finite");
}

TEST_CASE_FIXTURE(TrainerArguments, "a trainer refuses a way of learning that means nothing") {
  const auto refused = [&](const char* cause) {
    CHECK_REFUSED(trainer(), cause);
    learning = {};
  };
  learning.batch = 0;
  refused("a batch needs at least one pattern");
  learning.eta = NAN;
  refused("eta must be finite");
  learning.decay = -1;
  refused("decay must be finite and not negative, but is -1");
  learning.loss = Loss::cross_entropy;
  layer(1).activation = Activation::tanh;
  refused("this one is tanh");
  learning.stop = {StopRule::Figure::accuracy, 1};
  dataset.coding.task = Task::regress;
  refused("regression has no accuracy");
}

TEST_CASE_FIXTURE(TrainerArguments, "a trainer refuses a place or a memory from another run") {
  CHECK_REFUSED(trainer().skip_to(4), "no pattern 4");
  start.position = 4;
  CHECK_REFUSED(trainer(), "after pattern 4 of an epoch of 4");
  start.position = 3;
  learning.optimizer = Optimizer::adam;
  start.memory.resize(13);
  CHECK_REFUSED(trainer(), "keeps 26 numbers");
  start.memory.resize(26);
  CHECK(trainer().step().patterns == std::vector<std::size_t>{3});
}

}  // namespace mlpviz::testing
