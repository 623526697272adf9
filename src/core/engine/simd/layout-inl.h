// What backpropagation asks of a vector layout.
#if defined(MLPVIZ_ENGINE_LAYOUT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_LAYOUT_INL_H
#undef MLPVIZ_ENGINE_LAYOUT_INL_H
#else
#define MLPVIZ_ENGINE_LAYOUT_INL_H
#endif

#include <concepts>

#include "core/base/parallel.h"
#include "core/engine/simd/layer_buffers.h"
#include "core/engine/simd/vectors-inl.h"

namespace mlpviz::HWY_NAMESPACE {

// Where a layout keeps its numbers. V is its vector of floats.
template <class L, class V = typename L::V>
concept ArrangesVectors = requires(std::size_t n, const float* of_each_network) {
  { L::kLanes } -> std::convertible_to<std::size_t>;     // floats in a vector
  { L::kChains } -> std::convertible_to<std::size_t>;    // vectors that hold one number of every network
  { L::kNetworks } -> std::convertible_to<std::size_t>;  // side by side
  { L::kManyRows } -> std::convertible_to<bool>;         // takes several patterns at once
  { L::floats_for(/*neurons=*/n) } -> std::same_as<std::size_t>;
  { L::floats_for(/*inputs=*/n, /*neurons=*/n) } -> std::same_as<std::size_t>;
  { L::place(/*input=*/n, /*inputs=*/n, /*neuron=*/n) } -> std::same_as<std::size_t>;
  { L::rate(of_each_network, /*chain=*/n) } -> std::same_as<V>;
};

// The products hand each finished vector of sums to a function, with its place `at` among a layer's signals
// or its `weight`, and the `chain` that says whose rates apply.
template <class L, class V = typename L::V>
concept ComputesProducts = requires(const L layout, LayerBuffers below, LayerBuffers layer, std::size_t carry,
                                    void (*take_sum)(V, std::size_t at),
                                    void (*take_delta_sum)(V, std::size_t at, std::size_t chain),
                                    void (*take_descent)(V, float* weight, std::size_t chain)) {
  layout.forward(below, layer, take_sum);
  layout.backward(below, layer, take_delta_sum);
  layout.weight_descents(below, layer, carry, take_descent);
  layout.bias_descents(layer, carry, take_descent);
};

// An object of a layout is one worker's part in a pass over some rows, which are patterns.
template <class L>
concept VectorLayout = ArrangesVectors<L> && ComputesProducts<L> &&
                       requires(const L layout, std::size_t rows, Worker worker, LayerBuffers layer,
                                float* signals, void (*visit_row)(std::size_t row),
                                void (*visit_group)(const typename L::Group&, std::size_t chain)) {
                         L(rows, worker);
                         layout.each_row(visit_row);
                         layout.each_group(layer, visit_group);
                         layout.pass_on(layout.fetch(signals), signals);
                         layout.wait_for_team();
                       };

}  // namespace mlpviz::HWY_NAMESPACE

#endif
