// The rules that move a weight: gradient descent, momentum, Nesterov, RMSProp, Adam, Rprop and Quickprop.
#if defined(MLPVIZ_ENGINE_OPTIMIZERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_OPTIMIZERS_INL_H
#undef MLPVIZ_ENGINE_OPTIMIZERS_INL_H
#else
#define MLPVIZ_ENGINE_OPTIMIZERS_INL_H
#endif

#include "core/base/numbers.h"
#include "core/engine/simd/vectors-inl.h"
#include "mlpviz/learning.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// An optimizer is a rule and its memory. `moved` returns a weight's new value, given the downhill
// direction `descent` = -dloss/dweight. All memory starts at zero.

template <class V>
struct Move {
  V weight;
  V descent;
  V eta;
  V momentum;
  float* memory;
  std::size_t slot_step;

  V recall(std::size_t slot) const { return load<V>(memory + slot * slot_step); }
  V keep(std::size_t slot, V value) const {
    value = flushed(value);
    store(value, memory + slot * slot_step);
    return value;
  }
  V keep_average(std::size_t slot, V value, double persistence) const {
    const V fresh = flushed(value * all<V>(static_cast<float>(1 - persistence)));
    return keep(slot, mul_add(recall(slot), all<V>(static_cast<float>(persistence)), fresh));
  }
};

template <class V>
struct Sgd {
  V moved(const Move<V>& move) const { return mul_add(move.eta, move.descent, move.weight); }
};

// Memory: the velocity, in units of descent.
template <class V>
struct Momentum {
  static V velocity(const Move<V>& move) {
    return move.keep(0, mul_add(move.momentum, move.recall(0), move.descent));
  }
  V moved(const Move<V>& move) const { return mul_add(move.eta, velocity(move), move.weight); }
};

// Memory: the velocity. The weights stand at the look-ahead point (Bengio and others, 2013).
template <class V>
struct Nesterov {
  V moved(const Move<V>& move) const {
    return mul_add(move.eta, mul_add(move.momentum, Momentum<V>::velocity(move), move.descent), move.weight);
  }
};

// Tieleman and Hinton, 2012. Memory: the mean squared descent.
template <class V>
struct RmsProp {
  V moved(const Move<V>& move) const {
    const V mean_square = move.keep_average(0, move.descent * move.descent, kRmsPropPersistence);
    return mul_add(move.eta, move.descent / (hn::Sqrt(mean_square) + all<V>(kEpsilon)), move.weight);
  }
};

// Kingma and Ba, 2015. Memory: the mean descent, and the mean squared descent.
template <class V>
struct Adam {
  float mean_correction;
  float square_correction;

  explicit Adam(std::uint64_t update)
      : mean_correction(correction(kAdamBeta1, update)), square_correction(correction(kAdamBeta2, update)) {}

  static float correction(double beta, std::uint64_t update) {
    return static_cast<float>(1 / (1 - whole_power(beta, update)));
  }

  V moved(const Move<V>& move) const {
    const V mean = move.keep_average(0, move.descent, kAdamBeta1) * all<V>(mean_correction);
    const V square =
        move.keep_average(1, move.descent * move.descent, kAdamBeta2) * all<V>(square_correction);
    return mul_add(move.eta, mean / (hn::Sqrt(square) + all<V>(kEpsilon)), move.weight);
  }
};

// iRprop- (Igel and Hüsken, 2000). Memory: the last direction, and the step's size.
template <class V>
struct Rprop {
  V moved(const Move<V>& move) const {
    const V zero = all<V>(0);
    const V downhill = sign(flushed(move.descent));
    const V agreement = downhill * move.recall(0);
    const V last_size = hn::IfThenElse(move.recall(1) == zero, move.eta, move.recall(1));
    const V factor = hn::IfThenElse(agreement > zero, all<V>(kRpropGrowth),
                                    hn::IfThenElse(agreement < zero, all<V>(kRpropShrinkage), all<V>(1)));
    const V size = move.keep(1, clamp(last_size * factor, kRpropLeastStep, kRpropLargestStep));
    const V direction = move.keep(0, hn::IfThenZeroElse(agreement < zero, downhill));
    return mul_add(direction, size, move.weight);
  }
};

// Fahlman, 1988: a jump to the bottom of the parabola through two slopes. Memory: the last descent and step.
template <class V>
struct Quickprop {
  V moved(const Move<V>& move) const {
    const V zero = all<V>(0);
    const V last_descent = move.recall(0);
    const V last_step = move.recall(1);
    const V onward = move.descent * sign(last_step);
    const V change = last_descent - move.descent;
    const auto too_far =
        onward > all<V>(kQuickpropGrowth / (1 + kQuickpropGrowth)) * last_descent * sign(last_step);
    const V growth = hn::IfThenElse(too_far, all<V>(kQuickpropGrowth),
                                    hn::IfThenZeroElse(change == zero, move.descent / change));
    const V plain = hn::IfThenZeroElse(onward < zero, move.eta * move.descent);
    move.keep(0, move.descent);
    return move.weight +
           move.keep(1, hn::IfThenElse(last_step == zero, plain, mul_add(growth, last_step, plain)));
  }
};

// `update` counts from 1. At a momentum of 0, Momentum gives the bits of Sgd, so a sweep may mix the two.
template <class V, class Use>
void with_rule(Optimizer optimizer, bool has_momentum, std::uint64_t update, Use use) {
  switch (optimizer) {
    case Optimizer::sgd:
      return has_momentum ? use(Momentum<V>()) : use(Sgd<V>());
    case Optimizer::nesterov:
      return use(Nesterov<V>());
    case Optimizer::rmsprop:
      return use(RmsProp<V>());
    case Optimizer::adam:
      return use(Adam<V>(update));
    case Optimizer::rprop:
      return use(Rprop<V>());
    case Optimizer::quickprop:
      return use(Quickprop<V>());
  }
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
