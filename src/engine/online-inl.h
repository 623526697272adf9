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

  template <class Emit>
  HWY_INLINE void forward(const Stage& below, const Stage& stage, Emit emit) const {
    const float* const biases = stage.biases;
    multiply(below.outputs, below.neurons, stage.weights, stage.neurons, emit,
             [=](std::size_t column) { return load<V>(biases + column); });
  }

  template <class Emit>
  HWY_INLINE void backward(const Stage& below, const Stage& stage, Emit emit) const {
    multiply(
        stage.deltas, stage.neurons, stage.transposed, below.neurons,
        [=](V sum, std::size_t at) { emit(sum, at, 0); }, [](std::size_t) { return all<V>(0); });
  }

  template <class Emit>
  HWY_INLINE void weight_descents(const Stage& below, const Stage& stage, std::size_t /*carry*/,
                                  Emit emit) const {
    outer(below.outputs, below.neurons, stage.deltas, stage.neurons, stage.weights, emit);
    if (stage.transposed)
      outer(stage.deltas, stage.neurons, below.outputs, below.neurons, stage.transposed, emit);
  }

  template <class Emit>
  HWY_INLINE void bias_descents(const Stage& stage, std::size_t /*carry*/, Emit emit) const {
    each_vector(stage.neurons,
                [&](std::size_t at) { emit(load<V>(stage.deltas + at), stage.biases + at, 0); });
  }

  template <class Visit>
  HWY_INLINE void each_row(Visit visit) const {
    visit(0);
  }

  template <class Visit>
  HWY_INLINE void each_group(const Stage& stage, Visit visit) const {
    visit(Group{stage.neurons, 0}, 0);
  }

  void wait_for_crew() const {}

 private:
  template <class Emit, class Start>
  static HWY_INLINE void multiply(const float* scalars, std::size_t depth, const float* matrix,
                                  std::size_t columns, Emit emit, Start start) {
    each_vector(columns, [&](std::size_t column) {
      V sum = start(column);
      each_of(depth,
              [&](std::size_t k) { sum = mul_add(all<V>(scalars[k]), load<V>(matrix + k * kLanes), sum); });
      matrix += depth * kLanes;
      emit(sum, column);
    });
  }

  template <class Emit>
  static HWY_INLINE void outer(const float* scalars, std::size_t depth, const float* vectors,
                               std::size_t columns, float* matrix, Emit emit) {
    each_vector(columns, [&](std::size_t column) {
      const V factor = load<V>(vectors + column);
      each_of(depth, [&](std::size_t k) { emit(all<V>(scalars[k]) * factor, matrix + k * kLanes, 0); });
      matrix += depth * kLanes;
    });
  }

  template <class Visit>
  static HWY_INLINE void each_of(std::size_t count, Visit visit) {
    std::size_t k = 0;
    do {
      visit(k);
    } while (++k < count);
  }
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
