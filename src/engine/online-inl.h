#if defined(MLPVIZ_ENGINE_ONLINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_ONLINE_INL_H
#undef MLPVIZ_ENGINE_ONLINE_INL_H
#else
#define MLPVIZ_ENGINE_ONLINE_INL_H
#endif

#include "engine/neuron_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// One small network, one pattern at a time. Every step waits for the one before, so the time goes to
// latency: short vectors, and nothing between a sum and its use.
struct Online : NeuronLanes<hn::CappedTag<float, 8>, 1> {
  static constexpr bool kManyRows = false;

  static void put(float value, float* signal) { *signal = value; }

  Online(std::size_t /*rows*/, const Worker& /*worker*/) {}

  // The latest vector stays in a register too: reading back what was just stored takes ten cycles.
  void pass_on(V signals, float* to) const {
    store(signals, to);
    latest_ = signals;
    latest_place_ = to;
  }
  V fetch(const float* from) const { return from == latest_place_ ? latest_ : load<V>(from); }

  template <class Emit>
  void forward(const Tier& below, const Tier& tier, Emit emit) const {
    const float* const biases = tier.biases;
    multiply(below.outputs, below.neurons, tier.weights, tier.neurons, emit,
             [=](std::size_t column) { return load<V>(biases + column); });
  }

  template <class Emit>
  void backward(const Tier& below, const Tier& tier, Emit emit) const {
    multiply(
        tier.deltas, tier.neurons, tier.transposed, below.neurons,
        [=](V sum, std::size_t at) { emit(sum, at, 0); }, [](std::size_t) { return all<V>(0); });
  }

  template <class Emit>
  void weight_descents(const Tier& below, const Tier& tier, std::size_t /*carry*/, Emit emit) const {
    outer(below.outputs, below.neurons, tier.deltas, tier.neurons, tier.weights, emit);
    if (tier.transposed)
      outer(tier.deltas, tier.neurons, below.outputs, below.neurons, tier.transposed, emit);
  }

  template <class Emit>
  void bias_descents(const Tier& tier, std::size_t /*carry*/, Emit emit) const {
    each_vector(tier.neurons, [&](std::size_t at) { emit(load<V>(tier.deltas + at), tier.biases + at, 0); });
  }

  template <class Visit>
  void each_row(Visit visit) const {
    visit(0);
  }

  template <class Visit>
  void each_group(const Tier& tier, Visit visit) const {
    visit(Group{tier.neurons, 0}, 0);
  }

  void wait_for_crew() const {}

 private:
  template <class Emit, class Start>
  void multiply(const float* scalars, std::size_t depth, const float* matrix, std::size_t columns, Emit emit,
                Start start) const {
    const V first = scalars == latest_place_ ? all<V>(hn::GetLane(latest_)) : all<V>(scalars[0]);
    each_vector(columns, [&](std::size_t column) {
      V sum = mul_add(first, load<V>(matrix), start(column));
      each_of(1, depth,
              [&](std::size_t k) { sum = mul_add(all<V>(scalars[k]), load<V>(matrix + k * kLanes), sum); });
      matrix += depth * kLanes;
      emit(sum, column);
    });
  }

  template <class Emit>
  void outer(const float* scalars, std::size_t depth, const float* vectors, std::size_t columns,
             float* matrix, Emit emit) const {
    each_vector(columns, [&](std::size_t column) {
      const V factor = fetch(vectors + column);
      each_of(0, depth, [&](std::size_t k) { emit(all<V>(scalars[k]) * factor, matrix + k * kLanes, 0); });
      matrix += depth * kLanes;
    });
  }

  // A counting loop would spend as many instructions on counting as on its work.
  template <class Visit>
  static void each_of(std::size_t first, std::size_t end, Visit visit) {
    const bool ended = [&]<std::size_t... kStep>(std::index_sequence<kStep...>) {
      return ((first + kStep >= end || (visit(first + kStep), false)) || ...);
    }
    (std::make_index_sequence<8>());
    if (!ended)
      for (std::size_t k = first + 8; k < end; ++k) visit(k);
  }

  mutable V latest_ = all<V>(0);
  mutable const float* latest_place_ = nullptr;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
