// The layout for sweeps, with a network in each vector lane.
#if defined(MLPVIZ_ENGINE_NETWORK_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_NETWORK_LANES_INL_H
#undef MLPVIZ_ENGINE_NETWORK_LANES_INL_H
#else
#define MLPVIZ_ENGINE_NETWORK_LANES_INL_H
#endif

#include "core/base/parallel.h"
#include "core/engine/simd/layer_buffers.h"
#include "core/engine/simd/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// Many small networks of one shape, a network in each lane. Every number of the textbook's loops becomes
// a few vectors, the chains, whose work is independent and hides each other's latency.
struct NetworkLanes : ThroughMemory<hn::Vec<hn::ScalableTag<float>>> {
  using V = hn::Vec<hn::ScalableTag<float>>;
  static constexpr std::size_t kLanes = hn::MaxLanes(hn::ScalableTag<float>());
  static constexpr std::size_t kChains = 4;
  static constexpr std::size_t kNetworks = kChains * kLanes;
  static constexpr bool kManyRows = false;

  static std::size_t floats_for(std::size_t neurons) { return neurons * kNetworks; }
  static std::size_t floats_for(std::size_t inputs, std::size_t neurons) {
    return inputs * floats_for(neurons);
  }
  static std::size_t place(std::size_t input, std::size_t inputs, std::size_t neuron) {
    return (neuron * inputs + input) * kNetworks;
  }
  static V rate(const float* of_each_network, std::size_t chain) {
    return load<V>(of_each_network + chain * kLanes);
  }
  static void put(float value, float* signal) {
    each_chain([&](auto c) { store(all<V>(value), signal + at(0, c)); });
  }

  struct Group {
    using V = NetworkLanes::V;
    std::size_t neurons;
    std::size_t chain;
    std::size_t row = 0;

    V neuron(const float* signals, std::size_t j) const { return load<V>(signals + at(j, chain)); }
    static V number(std::size_t place) {
      const std::size_t j = place / kNetworks;
      return all<V>(static_cast<float>(j));
    }
    template <class Visit>
    void each(Visit visit) const {
      for (std::size_t j = 0; j < neurons; ++j) visit(at(j, chain));
    }
  };

  NetworkLanes(std::size_t /*rows*/, const Worker& /*worker*/) {}

  template <class Emit>
  void forward(const LayerBuffers& below, const LayerBuffers& layer, Emit emit) const {
    const float* const biases = layer.biases;
    multiply(
        {layer.weights, below.neurons, 1}, layer.neurons, below.outputs, below.neurons,
        [=](std::size_t place) { return load<V>(biases + place); },
        [=](V sum, std::size_t place, std::size_t /*chain*/) { emit(sum, place); });
  }

  template <class Emit>
  void backward(const LayerBuffers& below, const LayerBuffers& layer, Emit emit) const {
    multiply(
        {layer.weights, 1, below.neurons}, below.neurons, layer.deltas, layer.neurons,
        [](std::size_t /*place*/) { return all<V>(0); }, emit);
  }

  template <class Emit>
  void weight_descents(const LayerBuffers& below, const LayerBuffers& layer, std::size_t carry,
                       Emit emit) const {
    const std::size_t inputs = below.neurons;
    const std::size_t neurons = layer.neurons;
    const float* const input = below.outputs;
    const float* const deltas = layer.deltas;
    float* weights = layer.weights;
    for (std::size_t j = 0; j < neurons; ++j) {
      V delta[kChains];
      each_chain([&](auto c) { delta[c] = load<V>(deltas + at(j, c)); });
      for (std::size_t i = 0; i < inputs; ++i, weights += kNetworks) {
        each_chain([&](auto c) {
          float* const weight = weights + at(0, c);
          const V x = load<V>(input + at(i, c));
          emit(carry == 0 ? x * delta[c] : mul_add(x, delta[c], load<V>(weight + carry)), weight, c);
        });
      }
    }
  }

  template <class Emit>
  void bias_descents(const LayerBuffers& layer, std::size_t carry, Emit emit) const {
    const std::size_t neurons = layer.neurons;
    const float* const deltas = layer.deltas;
    float* const biases = layer.biases;
    for (std::size_t j = 0; j < neurons; ++j) {
      each_chain([&](auto c) {
        float* const bias = biases + at(j, c);
        const V delta = load<V>(deltas + at(j, c));
        emit(carry == 0 ? delta : delta + load<V>(bias + carry), bias, c);
      });
    }
  }

  template <class Visit>
  void each_row(Visit visit) const {
    visit(0);
  }

  template <class Visit>
  void each_group(const LayerBuffers& layer, Visit visit) const {
    for (std::size_t chain = 0; chain < kChains; ++chain) visit(Group{layer.neurons, chain}, chain);
  }

  void wait_for_team() const {}

 private:
  struct Weights {
    const float* first;
    std::size_t row_step;
    std::size_t depth_step;
  };

  static constexpr std::size_t at(std::size_t index, std::size_t chain) {
    return index * kNetworks + chain * kLanes;
  }

  template <class Visit>
  static void each_chain(Visit visit) {
    each_cell<1, kChains>([&](auto /*row*/, auto chain) { visit(chain); });
  }

  // Two rows at a time, which share the loads of the signals.
  template <class Start, class Emit>
  static void multiply(Weights weights, std::size_t rows, const float* signals, std::size_t depth,
                       Start start, Emit emit) {
    const auto tile = [&]<std::size_t kRows>(std::size_t row) {
      V sums[kRows][kChains];
      each_cell<kRows, kChains>([&](auto r, auto c) { sums[r][c] = start(at(row + r, c)); });
      for (std::size_t k = 0; k < depth; ++k) {
        each_cell<kChains, kRows>([&](auto c, auto r) {
          const V weight =
              load<V>(weights.first + at((row + r) * weights.row_step + k * weights.depth_step, c));
          sums[r][c] = mul_add(load<V>(signals + at(k, c)), weight, sums[r][c]);
        });
      }
      each_cell<kRows, kChains>([&](auto r, auto c) { emit(sums[r][c], at(row + r, c), c); });
    };
    std::size_t row = 0;
    for (; row + 2 <= rows; row += 2) tile.template operator()<2>(row);
    if (row < rows) tile.template operator()<1>(row);
  }
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
