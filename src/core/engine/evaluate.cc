#include "mlpviz/evaluate.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/engine/backend.h"
#include "core/engine/evaluate_many.h"
#include "core/engine/flush_denormals.h"
#include "core/engine/scalar.h"
#include "core/model/checks.h"

namespace mlpviz {
namespace {

template <class Use>
auto with_backend(const Network& network, const Learning& learning, std::size_t patterns, std::size_t threads,
                  Use use) {
  check_loss(learning.loss, network);
  check_threads(threads);
  const FlushDenormals flush;
  const auto backend =
      Backend::build({Layout::tiled, network, learning, std::max<std::size_t>(patterns, 1), threads});
  backend->load(0, {network}, learning);
  return use(*backend);
}

Learning judged_by(Loss loss, float flat_spot = 0) {
  Learning learning;
  learning.loss = loss;
  learning.flat_spot = flat_spot;
  return learning;
}

}  // namespace

Matrix outputs_of(const Network& network, const Matrix& inputs, std::size_t threads) {
  check_can_compute(network, inputs);
  return with_backend(network, {}, inputs.rows, threads,
                      [&](Backend& backend) { return backend.outputs(inputs); });
}

std::vector<Signals> signals_of(const Network& network, const Matrix& inputs) {
  check_can_compute(network, inputs);
  return with_backend(network, {}, inputs.rows, 1,
                      [&](Backend& backend) { return backend.signals(inputs, nullptr); });
}

std::vector<Signals> signals_of(const Network& network, const Patterns& patterns, Loss loss,
                                float flat_spot) {
  check_can_compute(network, patterns);
  return with_backend(network, judged_by(loss, flat_spot), patterns.size(), 1,
                      [&](Backend& backend) { return backend.signals(patterns.inputs, &patterns); });
}

Metrics evaluate(const Network& network, const Patterns& patterns, const Coding& coding, Loss loss,
                 std::size_t threads, Matrix* outputs) {
  check_can_compute(network, patterns);
  if (patterns.size() == 0) refuse("there are no patterns to evaluate");
  return with_backend(network, judged_by(loss), patterns.size(), threads, [&](Backend& backend) {
    Metrics metrics;
    backend.measure(patterns, coding, {&metrics, 1}, outputs);
    return metrics;
  });
}

std::vector<Metrics> evaluate_each(const Network& network, const Patterns& patterns, const Coding& coding,
                                   Loss loss) {
  check_can_compute(network, patterns);
  return with_backend(network, judged_by(loss), patterns.size(), 1,
                      [&](Backend& backend) { return backend.measure_each(patterns, coding); });
}

std::vector<double> errors_of_many(const Network& shape, std::size_t count,
                                   const std::function<std::vector<float>(std::size_t)>& parameters_of,
                                   const Patterns& patterns, const Coding& coding, Loss loss) {
  const bool side_by_side = shape.parameter_count() < 500;
  const std::size_t lanes = side_by_side ? Backend::network_lanes() : 1;
  const Learning learning = judged_by(loss);
  const auto backend =
      Backend::build({side_by_side ? Layout::networks : Layout::tiled, shape, learning, patterns.size()});
  std::vector<double> errors;
  while (errors.size() < count) {
    std::vector<Metrics> metrics(std::min(lanes, count - errors.size()));
    for (std::size_t lane = 0; lane < metrics.size(); ++lane)
      backend->load(lane, {shape.with_parameters(parameters_of(errors.size() + lane))}, learning);
    const FlushDenormals flush;
    backend->measure(patterns, coding, metrics, nullptr);
    for (const Metrics& of_lane : metrics) errors.push_back(of_lane.error);
  }
  return errors;
}

// After one full batch from rest, the velocity of momentum is the descent: the gradient, negated.
Network gradient_of(const Network& network, const Patterns& patterns, Loss loss, float flat_spot) {
  check_can_compute(network, patterns);
  if (patterns.size() == 0) refuse("a gradient needs at least one pattern");
  Learning learning = judged_by(loss, flat_spot);
  learning.momentum = 1;
  learning.batch = kFullBatch;
  std::vector<PatternIndex> order(patterns.size());
  std::iota(order.begin(), order.end(), 0);
  return with_backend(network, learning, patterns.size(), 1, [&](Backend& backend) {
    RunState state{network};
    backend.learn(patterns, order, 0);
    backend.store(0, state, learning);
    for (float& descent : state.memory) descent = -descent;
    return network.with_parameters(state.memory);
  });
}

std::vector<Transfer> transfer_of(Activation activation, std::span<const float> sums) {
  if (activation == Activation::softmax) refuse("softmax is no function of a single sum");
  const FlushDenormals flush;
  std::vector<float> outputs(sums.size());
  activate(activation, sums, outputs);
  std::vector<Transfer> transfers;
  transfers.reserve(sums.size());
  for (const float output : outputs) transfers.push_back({output, slope_at(activation, output, 0)});
  return transfers;
}

}  // namespace mlpviz
