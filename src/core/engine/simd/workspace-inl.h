// The memory of one layout: networks move into it and out of it here.
#if defined(MLPVIZ_ENGINE_WORKSPACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_WORKSPACE_INL_H
#undef MLPVIZ_ENGINE_WORKSPACE_INL_H
#else
#define MLPVIZ_ENGINE_WORKSPACE_INL_H
#endif

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

#include "core/engine/dropout.h"
#include "core/engine/run_state.h"
#include "core/engine/simd/layout-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

template <VectorLayout Layout>
class Workspace {
 public:
  static constexpr std::size_t kNetworks = Layout::kNetworks;

  struct Rates {
    using OfEachNetwork = std::array<float, kNetworks>;
    alignas(std::min<std::size_t>(sizeof(OfEachNetwork), 64)) OfEachNetwork eta{};
    OfEachNetwork momentum{};
    OfEachNetwork decay{};
    OfEachNetwork l1{};
    OfEachNetwork flat_spot{};
    OfEachNetwork dropout{};
    OfEachNetwork dropout_seed{};
    OfEachNetwork loaded_eta{};  // before the schedule
  };

  std::vector<LayerBuffers> layers;
  float* targets = nullptr;          // arranged as the last layer's outputs
  float* pattern_weights = nullptr;  // [row]
  // All parameters are one block of this many floats. Blocks of the same arrangement follow it:
  // the optimizer's memory slots, then the sums of a batch that comes in parts.
  std::size_t block = 0;
  Rates rates;

  Workspace(const Network& shape, std::size_t rows, std::size_t blocks, bool has_dropout)
      : rows_(rows), has_dropout_(has_dropout) {
    layers.push_back({.neurons = shape.inputs()});
    for (const Layer& layer : shape.layers)
      layers.push_back({layer.activation, layer.inputs(), layer.neurons()});

    parameters_ = carve(blocks, block, [&](auto take) {
      for (std::size_t l = 1; l < layers.size(); ++l) {
        LayerBuffers& layer = layers[l];
        layer.weights = take(Layout::floats_for(layer.inputs, layer.neurons));
        layer.biases = take(Layout::floats_for(layer.neurons));
      }
    });
    carve_signals();
  }

  // For another thread, which passes other patterns through the same parameters.
  Workspace with_own_signals() const {
    Workspace other = *this;
    other.carve_signals();
    return other;
  }

  const float* parameters() const { return parameters_.get(); }
  std::size_t carry() const { return (kMostMemorySlots + 1) * block; }

  void load(std::size_t lane, const RunState& state, const Learning& learning, std::size_t slots) {
    const std::size_t count = state.network.parameter_count();
    const std::size_t kept_slots = state.memory.size() / count;
    each_parameter(state.network, [=](float value, std::size_t, float* place) { place[lane] = value; });
    for (std::size_t slot = 0; slot < slots; ++slot) {
      const float* const memory = slot < kept_slots ? &state.memory[slot * count] : nullptr;
      each_parameter(state.network, [=, apart = (slot + 1) * block](float, std::size_t index, float* place) {
        place[apart + lane] = memory != nullptr ? memory[index] : 0;
      });
    }
    rates.eta[lane] = rates.loaded_eta[lane] = learning.eta;
    rates.momentum[lane] = learning.momentum;
    rates.decay[lane] = learning.decay;
    rates.l1[lane] = learning.l1;
    rates.flat_spot[lane] = learning.flat_spot;
    rates.dropout[lane] = learning.dropout;
    rates.dropout_seed[lane] = dropout_seed_bits(learning);
  }

  void store(std::size_t lane, RunState& state, std::size_t slots) const {
    const std::size_t count = state.network.parameter_count();
    state.memory.resize(slots * count);
    each_parameter(state.network,
                   [=](float& value, std::size_t, const float* place) { value = place[lane]; });
    for (std::size_t slot = 0; slot < slots; ++slot) {
      each_parameter(state.network, [=, memory = &state.memory[slot * count], apart = (slot + 1) * block](
                                        float, std::size_t index, const float* place) {
        memory[index] = place[apart + lane];
      });
    }
  }

  // Every network sees the same pattern.
  static void present(const Matrix& from, std::size_t pattern, float* signals) {
    const std::size_t count = from.columns;
    const float* const values = from.values.data() + pattern * count;
    if constexpr (Layout::kManyRows) {
      // Calling memcpy would take longer than a few values do.
      if (count > 8) std::copy_n(values, count, signals);
      each_cell<8, 1>([&](auto k, auto /*one*/) {
        if (k < count && count <= 8) signals[k] = values[k];
      });
    } else {
      for (std::size_t k = 0; k < count; ++k) Layout::put(values[k], signals + k * kNetworks);
    }
  }

 private:
  using Floats = std::shared_ptr<float[]>;

  void carve_signals() {
    std::size_t floats = 0;
    signals_ = carve(1, floats, [&](auto take) {
      for (LayerBuffers& layer : layers) {
        layer.stride = Layout::floats_for(layer.neurons);
        if (rows_ > 1) layer.stride = off_cache_period(layer.stride);
        layer.outputs = take(rows_ * layer.stride);
        if (layer.inputs > 0) layer.sums = layer.deltas = take(rows_ * layer.stride);
        if (layer.inputs > 0 && has_dropout_) layer.masked_slopes = take(rows_ * layer.stride);
      }
      targets = take(rows_ * layers.back().stride);
      pattern_weights = take(rows_);
    });
  }

  // Rows a multiple of 512 bytes apart would crowd into a few cache sets.
  static std::size_t off_cache_period(std::size_t stride) { return stride % 128 == 0 ? stride + 16 : stride; }

  // Calls `lay_out` once to add up what it takes, and again to hand out that many zeros, `copies` times over.
  template <class LayOut>
  static Floats carve(std::size_t copies, std::size_t& size, LayOut lay_out) {
    lay_out([&](std::size_t count) {
      size += count;
      return static_cast<float*>(nullptr);
    });
    Floats floats = hwy::AllocateAligned<float>(copies * size);
    if (!floats) throw std::bad_alloc();
    std::fill_n(floats.get(), copies * size, 0.0F);
    float* next = floats.get();
    lay_out([&](std::size_t count) { return std::exchange(next, next + count); });
    return floats;
  }

  // `visit` gets each one's index in Network::parameters. Neighbouring neurons share the layout's cache
  // lines, so they are taken together.
  template <class SomeNetwork, class Visit>
  MLPVIZ_FLATTEN void each_parameter(SomeNetwork& network, Visit visit) const {
    constexpr std::size_t kTogether = 8;
    std::size_t index = 0;
    const LayerBuffers* next = layers.data();
    for (auto& original : network.layers) {
      const LayerBuffers layer = *++next;
      auto* const weights = original.weights.values.data();
      for (std::size_t first = 0; first < layer.neurons; first += kTogether) {
        std::array<float*, kTogether> places{};
        const std::size_t count = std::min(kTogether, layer.neurons - first);
        for (std::size_t k = 0; k < count; ++k)
          places[k] = layer.weights + Layout::place(0, layer.inputs, first + k);
        for (std::size_t i = 0; i < layer.inputs; ++i) {
          each_cell<kTogether, 1>([&](auto k, auto /*one*/) {
            const std::size_t at = (first + k) * layer.inputs + i;
            if (k < count) visit(weights[at], index + at, places[k] + Layout::place(i, layer.inputs, 0));
          });
        }
      }
      index += layer.neurons * layer.inputs;
      for (std::size_t j = 0; j < layer.neurons; ++j)
        visit(original.biases[j], index++, layer.biases + j * kNetworks);
    }
  }

  std::size_t rows_;
  bool has_dropout_;
  Floats parameters_;
  Floats signals_;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
