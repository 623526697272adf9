// Highway compiles this file, and with it every -inl.h file, once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/simd/dispatch.cc"
#include <hwy/foreach_target.h>

#include "core/engine/scalar.h"
#include "core/engine/simd/backend-inl.h"
#include "core/engine/simd/network_lanes-inl.h"
#include "core/engine/simd/online-inl.h"
#include "core/engine/simd/tiled-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

std::unique_ptr<Backend> build_backend(const Backend::Design& design) {
  if (design.layout == Layout::online) return std::make_unique<BackendFor<Online>>(design);
  if (design.layout == Layout::tiled) return std::make_unique<BackendFor<Tiled>>(design);
  return std::make_unique<BackendFor<NetworkLanes>>(design);
}

std::size_t count_network_lanes() { return NetworkLanes::kNetworks; }

// A vector of one lane needs no alignment and no padding.
using OneLane = NeuronLanes<hn::CappedTag<float, 1>, 1>;
using Scalar = OneLane::V;

void scalar_outputs(Activation activation, std::span<const float> sums, std::span<float> outputs) {
  with_activation<Scalar>(activation, [&](auto f) {
    for (std::size_t j = 0; j < sums.size(); ++j) outputs[j] = hn::GetLane(f.output(all<Scalar>(sums[j])));
  });
  // For softmax, the outputs hold the sums by now.
  if (activation == Activation::softmax && !sums.empty())
    apply_softmax(OneLane(), OneLane::Group{sums.size(), 0},
                  {.sums = outputs.data(), .outputs = outputs.data()});
}

float scalar_slope(Activation activation, float output, float flat_spot) {
  float slope = 0;
  with_activation<Scalar>(
      activation, [&](auto f) { slope = hn::GetLane(f.slope(all<Scalar>(output), all<Scalar>(flat_spot))); });
  return slope;
}

float scalar_mask(const Learning& learning, std::uint32_t key, std::size_t neuron) {
  const DropoutMask<Scalar> mask(key, all<Scalar>(dropout_seed_bits(learning)),
                                 all<Scalar>(learning.dropout));
  return hn::GetLane(mask.of(all<Scalar>(static_cast<float>(neuron))));
}

void scalar_move(const Learning& learning, std::uint64_t update, std::span<float> weights,
                 std::span<const float> descents, float* memory, std::size_t slot_step) {
  with_rule<Scalar>(learning.optimizer, learning.momentum != 0, update, [&](auto rule) {
    for (std::size_t n = 0; n < weights.size(); ++n) {
      weights[n] = hn::GetLane(
          rule.moved({all<Scalar>(weights[n]), all<Scalar>(descents[n]), all<Scalar>(learning.eta),
                      all<Scalar>(learning.momentum), memory ? memory + n : nullptr, slot_step}));
    }
  });
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mlpviz {

HWY_EXPORT(build_backend);
HWY_EXPORT(count_network_lanes);
HWY_EXPORT(scalar_outputs);
HWY_EXPORT(scalar_slope);
HWY_EXPORT(scalar_mask);
HWY_EXPORT(scalar_move);

std::unique_ptr<Backend> Backend::build(const Design& design) {
  return HWY_DYNAMIC_DISPATCH(build_backend)(design);
}

std::size_t Backend::network_lanes() { return HWY_DYNAMIC_DISPATCH(count_network_lanes)(); }

void activate(Activation activation, std::span<const float> sums, std::span<float> outputs) {
  HWY_DYNAMIC_DISPATCH(scalar_outputs)(activation, sums, outputs);
}

float slope_at(Activation activation, float output, float flat_spot) {
  return HWY_DYNAMIC_DISPATCH(scalar_slope)(activation, output, flat_spot);
}

Matrix dropout_masks(const Learning& learning, std::uint64_t update, std::size_t layer,
                     const Matrix& outputs) {
  Matrix masks = outputs;
  for (std::size_t row = 0; row < masks.rows; ++row) {
    for (std::size_t j = 0; j < masks.columns; ++j)
      masks.at(row, j) = HWY_DYNAMIC_DISPATCH(scalar_mask)(learning, dropout_key(update, row, layer), j);
  }
  return masks;
}

void ScalarOptimizer::move(std::size_t first, std::span<float> weights,
                           std::span<const float> descents) const {
  float* const memory = memory_.empty() ? nullptr : &memory_[first];
  HWY_DYNAMIC_DISPATCH(scalar_move)(learning_, update_, weights, descents, memory, parameters_);
}

}  // namespace mlpviz
#endif
