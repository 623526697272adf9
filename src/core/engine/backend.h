// The interface to the vector code, which is compiled once for each instruction set.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/engine/run_state.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

enum class Layout {
  online,    // one small network, one pattern at a time
  tiled,     // one network, many patterns at a time
  networks,  // many small networks, one in each vector lane
};

using PatternIndex = std::uint32_t;

// Holds networks of one shape in the order that the processor's vectors want, and computes with them.
// Every layout gives the same bits on every instruction set. Callers hold a FlushDenormals.
class Backend {
 public:
  struct Design {
    Layout layout;
    const Network& shape;
    const Learning& learning;  // of which the rates may differ between networks
    std::size_t patterns;      // the most that it will be shown at once
    std::size_t threads = 1;
  };
  static std::unique_ptr<Backend> build(const Design& design);

  // How many networks the layout `networks` holds on this processor; at most 64. The others hold one.
  static std::size_t network_lanes();

  virtual ~Backend() = default;

  // Lanes are loaded in order, from 0.
  virtual void load(std::size_t lane, const RunState& state, const Learning& learning) = 0;
  virtual void store(std::size_t lane, RunState& state, const Learning& learning) const = 0;

  // From now on, each network learns at this share of the eta that it was loaded with.
  virtual void scale_eta(double share) = 0;

  // Backpropagation on the patterns in `order`, batch after batch. `updates` have gone before.
  virtual void learn(const Patterns& patterns, std::span<const PatternIndex> order,
                     std::uint64_t updates) = 0;

  // A bit for each lane whose squared weights and biases may add up to `limit`, or to no number.
  virtual std::uint64_t lanes_beyond(float limit) const = 0;

  // Where `outputs` is given, the same pass leaves the first lane's there.
  virtual void measure(const Patterns& patterns, const Coding& coding, std::span<Metrics> of_each_lane,
                       Matrix* outputs) = 0;

  // For a single network.
  virtual std::vector<Metrics> measure_each(const Patterns& patterns, const Coding& coding) = 0;
  virtual Matrix outputs(const Matrix& inputs) = 0;
  virtual std::vector<Signals> signals(const Matrix& inputs, const Patterns* for_deltas) = 0;
};

}  // namespace mlpviz
