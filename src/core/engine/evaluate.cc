#include "core/engine/evaluate.h"

#include <numeric>

#include "core/engine/backend.h"
#include "core/engine/thread_team.h"

namespace mlpviz {
namespace {

template <class Use>
auto with_machine(const Network& network, const Learning& learning, std::size_t patterns, std::size_t threads,
                  Use use) {
  const FlushDenormals flush;
  const auto machine =
      Machine::build({Layout::tiled, network, learning, std::max<std::size_t>(patterns, 1), threads});
  machine->load(0, {network}, learning);
  return use(*machine);
}

Learning judged_by(Loss loss, float flat_spot = 0) {
  Learning learning;
  learning.loss = loss;
  learning.flat_spot = flat_spot;
  return learning;
}

}  // namespace

Matrix outputs_of(const Network& network, const Matrix& inputs, std::size_t threads) {
  return with_machine(network, {}, inputs.rows, threads,
                      [&](Machine& machine) { return machine.outputs(inputs); });
}

std::vector<Signals> signals_of(const Network& network, const Matrix& inputs) {
  return with_machine(network, {}, inputs.rows, 1,
                      [&](Machine& machine) { return machine.signals(inputs, nullptr); });
}

std::vector<Signals> signals_of(const Network& network, const Patterns& patterns, Loss loss,
                                float flat_spot) {
  return with_machine(network, judged_by(loss, flat_spot), patterns.size(), 1,
                      [&](Machine& machine) { return machine.signals(patterns.inputs, &patterns.targets); });
}

Metrics evaluate(const Network& network, const Patterns& patterns, const Coding& coding, Loss loss,
                 std::size_t threads, Matrix* outputs) {
  return with_machine(network, judged_by(loss), patterns.size(), threads, [&](Machine& machine) {
    Metrics metrics;
    machine.measure(patterns, coding, {&metrics, 1}, outputs);
    return metrics;
  });
}

std::vector<Metrics> evaluate_each(const Network& network, const Patterns& patterns, const Coding& coding,
                                   Loss loss) {
  return with_machine(network, judged_by(loss), patterns.size(), 1,
                      [&](Machine& machine) { return machine.measure_each(patterns, coding); });
}

// After one full batch from rest, the velocity of momentum is the descent: the gradient, negated.
Network gradient_of(const Network& network, const Patterns& patterns, Loss loss, float flat_spot) {
  Learning learning = judged_by(loss, flat_spot);
  learning.momentum = 1;
  learning.batch = kFullBatch;
  std::vector<PatternIndex> order(patterns.size());
  std::iota(order.begin(), order.end(), 0);
  return with_machine(network, learning, patterns.size(), 1, [&](Machine& machine) {
    RunState state{network};
    machine.learn(patterns, order, 0);
    machine.store(0, state, learning);
    for (float& descent : state.memory) descent = -descent;
    return network.with_parameters(state.memory);
  });
}

}  // namespace mlpviz
