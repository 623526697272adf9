// Each activation beside its derivative, which is written in terms of the neuron's output.
#if defined(MLPVIZ_ENGINE_ACTIVATIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_ACTIVATIONS_INL_H
#undef MLPVIZ_ENGINE_ACTIVATIONS_INL_H
#else
#define MLPVIZ_ENGINE_ACTIVATIONS_INL_H
#endif

#include "core/engine/simd/vectors-inl.h"
#include "mlpviz/network.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

template <class V>
struct Sigmoid {
  static V output(V sum) { return all<V>(1) / exp_plus<-1>(sum, 1); }
  static V slope(V output, V flat_spot) { return mul_add(output, all<V>(1) - output, flat_spot); }
};

template <class V>
struct Tanh {
  static V output(V sum) {
    const V rise = exp_plus<2>(sum, -1);
    return rise / (rise + all<V>(2));
  }
  static V slope(V output, V /*flat_spot*/) { return mul_add(hn::Neg(output), output, all<V>(1)); }
};

template <class V>
struct Relu {
  static V output(V sum) { return hn::IfThenZeroElse(sum < all<V>(0), sum); }
  static V slope(V output, V /*flat_spot*/) { return hn::IfThenElseZero(output > all<V>(0), all<V>(1)); }
};

template <class V>
struct LeakyRelu {
  static V output(V sum) { return hn::IfThenElse(sum < all<V>(0), sum * all<V>(kLeak), sum); }
  static V slope(V output, V /*flat_spot*/) {
    return hn::IfThenElse(output > all<V>(0), all<V>(1), all<V>(kLeak));
  }
};

template <class V>
struct Linear {
  static V output(V sum) { return sum; }
  static V slope(V /*output*/, V /*flat_spot*/) { return all<V>(1); }
};

// With a slope of 1 in place of the true 0, the delta rule is the perceptron rule.
template <class V>
struct Step : Linear<V> {
  static V output(V sum) { return hn::IfThenElseZero(sum >= all<V>(0), all<V>(1)); }
};

template <class V, class Use>
void with_activation(Activation activation, Use use) {
  // The commonest first: a small network has no time for a jump table.
  if (HWY_LIKELY(activation == Activation::sigmoid)) return use(Sigmoid<V>());
  switch (activation) {
    case Activation::tanh:
      return use(Tanh<V>());
    case Activation::relu:
      return use(Relu<V>());
    case Activation::leaky_relu:
      return use(LeakyRelu<V>());
    case Activation::step:
      return use(Step<V>());
    case Activation::linear:
    case Activation::softmax:  // acts on the whole layer afterwards
      return use(Linear<V>());
    case Activation::sigmoid:
      break;
  }
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
