#include <doctest/doctest.h>

#include "core/engine/single_trainer.h"
#include "mlpviz/evaluate.h"
#include "support/made_up.h"

namespace mlpviz::testing {
namespace {

// The expected values were recomputed in float64 from each book's starting values.
doctest::Approx near(double value) { return doctest::Approx(value).epsilon(2e-7); }

Learning at_rate(float eta) {
  Learning learning;
  learning.eta = eta;
  return learning;
}

}  // namespace

TEST_CASE("Mazur's example") {
  const Dataset dataset = dataset_of({{0.05F, 0.10F}}, {{0.01F, 0.99F}});
  const Network start{{layer_of({{0.15F, 0.20F}, {0.25F, 0.30F}}, {0.35F, 0.35F}),
                       layer_of({{0.40F, 0.45F}, {0.50F, 0.55F}}, {0.60F, 0.60F})}};
  Learning learning = at_rate(0.5F);
  learning.freeze_biases = true;
  SingleTrainer trainer({start}, dataset, learning);
  CHECK(trainer.score().train.error == near(0.298371109));

  trainer.advance_to(1);
  const std::vector<double> expected{0.149780716, 0.199561432, 0.249751144, 0.299502287, 0.35, 0.35,
                                     0.358916480, 0.408666186, 0.511301270, 0.561370121, 0.60, 0.60};
  const std::vector<float> learned = trainer.state().network.parameters();
  for (std::size_t k = 0; k < expected.size(); ++k) CHECK(learned[k] == near(expected[k]));
  CHECK(trainer.score().train.error == near(0.291027774));

  trainer.advance_to(10000);
  CHECK(trainer.score().train.error / 3.51019e-5 == doctest::Approx(1).epsilon(1e-4));
}

TEST_CASE("Negnevitsky's example") {
  const Dataset dataset = dataset_of({{1, 1}, {0, 1}, {1, 0}, {0, 0}}, {{0}, {1}, {1}, {0}});
  const Network start{
      {layer_of({{0.5F, 0.4F}, {0.9F, 1.0F}}, {-0.8F, 0.1F}), layer_of({{-1.2F, 1.1F}}, {-0.3F})}};
  Learning learning = at_rate(0.1F);
  learning.epochs = 100000;
  learning.stop = {StopRule::Figure::sse, 0.001};
  SingleTrainer trainer({start}, dataset, learning);
  const StepTrace trace = trainer.step();
  CHECK(trace.layers[1].outputs.at(0, 0) == near(0.509724214));
  CHECK(trace.layers[1].deltas.at(0, 0) == near(-0.127382854));
  CHECK(trace.after.layers[0].weights.at(0, 0) == near(0.503811948));

  trainer.advance_to(learning.epochs);
  CHECK(trainer.status() == Status::converged);
  CHECK(static_cast<double>(trainer.epoch()) == doctest::Approx(56400).epsilon(0.01));
}

TEST_CASE("Han and Kamber's example") {
  const Dataset dataset = dataset_of({{1, 0, 1}}, {{1}});
  const Network start{{layer_of({{0.2F, 0.4F, -0.5F}, {-0.3F, 0.1F, 0.2F}}, {-0.4F, 0.2F}),
                       layer_of({{-0.3F, -0.2F}}, {0.1F})}};
  const StepTrace trace = SingleTrainer({start}, dataset, at_rate(0.9F)).step();
  CHECK(trace.layers[1].outputs.at(0, 0) == near(0.473888899));
  CHECK(trace.after.layers[1].weights.at(0, 0) == near(-0.260828846));
  CHECK(trace.after.layers[1].weights.at(0, 1) == near(-0.138025068));
  CHECK(trace.after.layers[1].biases[0] == near(0.218052170));
  CHECK(trace.after.layers[0].weights.at(0, 0) == near(0.192147894));
}

TEST_CASE("scikit-learn's step with cross-entropy and decay") {
  const Dataset dataset = dataset_of({{0.6F, 0.8F, 0.7F}}, {{0}});
  const Network start{
      {layer_of({{0.1F, 0.3F, 0.5F}, {0.2F, 0.1F, 0}}, {0.1F, 0.1F}), layer_of({{0.1F, 0.2F}}, {1})}};
  Learning learning = at_rate(0.1F);
  learning.loss = Loss::cross_entropy;
  learning.decay = 0.1F;
  const StepTrace trace = SingleTrainer({start}, dataset, learning).step();
  CHECK(trace.layers[1].outputs.at(0, 0) == near(0.765452022));
  CHECK(trace.after.layers[1].weights.at(0, 0) == near(0.047012129));
  CHECK(trace.after.layers[1].weights.at(0, 1) == near(0.154029181));
  CHECK(trace.after.layers[1].biases[0] == near(0.923454798));
}

TEST_CASE("Borgelt's single neuron") {
  const Matrix outputs = outputs_of({{layer_of({{-0.4433F, 0.208F}}, {0.348F})}}, xor_dataset().train.inputs);
  const std::vector<double> expected{0.5861, 0.6355, 0.4762, 0.5281};
  for (std::size_t p = 0; p < 4; ++p) CHECK(outputs.at(p, 0) == doctest::Approx(expected[p]).epsilon(5e-5));
}

TEST_CASE("a step neuron learns by the perceptron rule") {
  const Dataset dataset = dataset_of({{0, 0}, {0, 1}, {1, 0}, {1, 1}}, {{0}, {0}, {0}, {1}});
  SingleTrainer trainer({{{layer_of({{0, 0}}, {0}, Activation::step)}}}, dataset, at_rate(1));
  CHECK(trainer.step().after.parameters() == std::vector<float>{0, 0, -1});  // a sum of 0 fires, wrongly
  trainer.advance_to(1);
  CHECK(trainer.state().network.parameters() == std::vector<float>{1, 1, 0});
}

}  // namespace mlpviz::testing
