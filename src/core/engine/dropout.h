// What decides a dropout mask. A mask is computed from its place in the run, and not drawn in turn, so every
// layout and thread finds the same one, and a run can go on from anywhere.
#pragma once

#include <bit>
#include <cstdint>

#include "core/base/random.h"
#include "mlpviz/learning.h"

namespace mlpviz {

// For one hidden layer, from 0, and the pattern in this row of the update's batch.
inline std::uint32_t dropout_key(std::uint64_t update, std::size_t row, std::size_t layer) {
  return static_cast<std::uint32_t>(Random::mix(Random::mix(Random::mix(update) + row) + layer));
}

// In a float, to lie beside the run's rates in a vector lane.
inline float dropout_seed_bits(const Learning& learning) {
  return std::bit_cast<float>(
      static_cast<std::uint32_t>(Random(learning.dropout_seed, Stream::dropout).bits()));
}

}  // namespace mlpviz
