// Turns outputs and targets into error and accuracy.
#if defined(MLPVIZ_ENGINE_METRICS_ACCUMULATOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_METRICS_ACCUMULATOR_INL_H
#undef MLPVIZ_ENGINE_METRICS_ACCUMULATOR_INL_H
#else
#define MLPVIZ_ENGINE_METRICS_ACCUMULATOR_INL_H
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "core/engine/simd/layer_buffers.h"
#include "core/engine/simd/vectors-inl.h"
#include "core/model/answer.h"
#include "mlpviz/results.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// Adds up the metrics of networks that lie side by side, in double and in the order of the patterns.
// The loops over the networks are left for the compiler to vectorize.
template <std::size_t kNetworks>
class MetricsAccumulator {
 public:
  MetricsAccumulator(const Coding& coding, Loss loss, const LayerBuffers& last, bool weighted)
      : classifies_(coding.task == Task::classify),
        by_largest_(outputs_compete(coding, last.activation, last.neurons)),
        squared_(loss == Loss::squared),
        is_half_sse_(squared_ && !weighted),
        midpoint_(static_cast<float>(coding.target_levels.middle())) {}

  // `outputs` and `cross_entropies` are [output][network].
  void add(std::span<const float> targets, const float* HWY_RESTRICT outputs,
           const float* HWY_RESTRICT cross_entropies, double weight) {
    ++patterns_;
    for (std::size_t j = 0; j < targets.size(); ++j) {
      const double target = targets[j];
      for (std::size_t n = 0; n < kNetworks; ++n) {
        const double miss = std::abs(target - outputs[j * kNetworks + n]);
        sse_[n] += miss * miss;
        max_error_[n] = miss > max_error_[n] ? miss : max_error_[n];
      }
      if (is_half_sse_) continue;
      for (std::size_t n = 0; squared_ && n < kNetworks; ++n) {
        const double miss = target - outputs[j * kNetworks + n];
        loss_[n] += weight * (miss * miss / 2);
      }
      if (squared_) continue;
      for (std::size_t n = 0; n < kNetworks; ++n) loss_[n] += weight * cross_entropies[j * kNetworks + n];
    }
    if (classifies_) count_right(targets, outputs);
  }

  Metrics of(std::size_t network) const {
    const auto patterns = static_cast<double>(patterns_);
    Metrics metrics{.error = (is_half_sse_ ? sse_[network] / 2 : loss_[network]) / patterns,
                    .sse = sse_[network],
                    .max_error = max_error_[network],
                    .accuracy = {}};
    if (classifies_) metrics.accuracy = right_[network] / patterns;
    return metrics;
  }

 private:
  void count_right(std::span<const float> targets, const float* HWY_RESTRICT outputs) {
    std::array<std::uint32_t, kNetworks> right;
    right.fill(1);
    const auto demand = [&](std::size_t j, auto condition) {
      for (std::size_t n = 0; n < kNetworks; ++n)
        right[n] &= condition(outputs[j * kNetworks + n], n) ? 1U : 0U;
    };
    if (by_largest_) {
      // One output says yes, so a target with no yes or several cannot be met.
      if (std::ranges::count_if(targets, [&](float target) { return target >= midpoint_; }) != 1) return;
      // Of equal outputs, the first counts as the largest.
      const std::size_t wanted = largest_place(targets);
      const float* const best = outputs + wanted * kNetworks;
      for (std::size_t j = 0; j < wanted; ++j)
        demand(j, [&](float other, std::size_t n) { return other < best[n]; });
      for (std::size_t j = wanted + 1; j < targets.size(); ++j)
        demand(j, [&](float other, std::size_t n) { return other <= best[n]; });
    } else {
      for (std::size_t j = 0; j < targets.size(); ++j) {
        const float midpoint = midpoint_;
        const bool high = targets[j] >= midpoint;
        demand(j, [=](float output, std::size_t /*n*/) { return (output >= midpoint) == high; });
      }
    }
    for (std::size_t n = 0; n < kNetworks; ++n) right_[n] += right[n];
  }

  bool classifies_;
  bool by_largest_;
  bool squared_;
  bool is_half_sse_;  // the loss, which then needs no sum of its own
  float midpoint_;
  std::size_t patterns_ = 0;
  std::array<double, kNetworks> sse_{};
  std::array<double, kNetworks> loss_{};
  std::array<double, kNetworks> max_error_{};
  std::array<std::uint32_t, kNetworks> right_{};
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
