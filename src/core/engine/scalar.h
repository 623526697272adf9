// The vector code's activations and optimizers, on plain floats. Callers hold a FlushDenormals.
#pragma once

#include <cstdint>
#include <span>

#include "core/engine/run_state.h"

namespace mlpviz {

// A layer's outputs for one pattern. See simd/activations-inl.h.
void activate(Activation activation, std::span<const float> sums, std::span<float> outputs);

// The derivative where a neuron gives this output. Any activation but softmax.
float slope_at(Activation activation, float output, float flat_spot);

// A hidden layer's masks in the run's update of this number, as [pattern][neuron]. See simd/dropout-inl.h.
Matrix dropout_masks(const Learning& learning, std::uint64_t update, std::size_t layer,
                     const Matrix& outputs);

// The optimizer in the run's update of this number, from 1. See simd/optimizers-inl.h.
class ScalarOptimizer {
 public:
  ScalarOptimizer(const Learning& learning, std::uint64_t update, RunState& state)
      : learning_(learning),
        update_(update),
        parameters_(state.network.parameter_count()),
        memory_(state.memory) {
    memory_.resize(memory_slots(learning) * parameters_);
  }

  // Moves the parameters from the `first` on, given each one's descent, -dloss/dweight. Renews their memory.
  void move(std::size_t first, std::span<float> weights, std::span<const float> descents) const;

 private:
  const Learning& learning_;
  std::uint64_t update_;
  std::size_t parameters_;
  std::vector<float>& memory_;
};

}  // namespace mlpviz
