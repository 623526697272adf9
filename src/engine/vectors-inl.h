#if defined(MLPVIZ_ENGINE_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_VECTORS_INL_H
#undef MLPVIZ_ENGINE_VECTORS_INL_H
#else
#define MLPVIZ_ENGINE_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <cmath>
#include <numbers>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// Arithmetic that rounds alike on every instruction set. V is a vector of floats.

namespace hn = hwy::HWY_NAMESPACE;

template <class V>
HWY_INLINE V all(float value) {
  return hn::Set(hn::DFromV<V>(), value);
}

template <class V>
HWY_INLINE V load(const float* from) {
  return hn::Load(hn::DFromV<V>(), from);
}

template <class V>
HWY_INLINE void store(V value, float* to) {
  hn::Store(value, hn::DFromV<V>(), to);
}

// Two nested loops, unrolled at compile time, so that an array of vectors can live in registers.
template <std::size_t kRows, std::size_t kColumns, class Visit>
HWY_INLINE void each_cell(Visit visit) {
  [&]<std::size_t... kCell>(std::index_sequence<kCell...>) {
    (visit(kCell / kColumns, kCell % kColumns), ...);
  }
  (std::make_index_sequence<kRows * kColumns>());
}

// a * b + c, rounded once.
template <class V>
HWY_INLINE V mul_add(V a, V b, V c) {
#if HWY_TARGET == HWY_SCALAR
  return all<V>(std::fma(hn::GetLane(a), hn::GetLane(b), hn::GetLane(c)));
#else
  return hn::MulAdd(a, b, c);
#endif
}

// NaN stays NaN. Highway's Min and Max promise nothing for it, but x86 returns the second operand.
template <class V>
HWY_INLINE V clamp(V x, float low, float high) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
  return hn::Min(all<V>(high), hn::Max(all<V>(low), x));
#else
  return hn::IfThenElse(x > all<V>(high), all<V>(high), hn::IfThenElse(x < all<V>(low), all<V>(low), x));
#endif
}

template <class V>
HWY_INLINE V larger(V a, V b) {
  return hn::IfThenElse(a > b, a, b);
}

template <class V>
HWY_INLINE V sign(V x) {
  return hn::IfThenElse(x < all<V>(0), all<V>(-1), hn::IfThenElseZero(x > all<V>(0), all<V>(1)));
}

// e^x + offset, to about two units in the last place; also near x = 0 with an offset of -1.
template <class V>
HWY_INLINE V exp_plus(V x, float offset) {
  x = clamp(x, -88, 88);

  // x = n ln 2 + r. Adding 1.5 * 2^23 rounds to a whole number, and leaves n + 127 in the lowest bits.
  const V rounder = all<V>(0x1.8p23F + 127);
  const V rounded = mul_add(x, all<V>(std::numbers::log2e_v<float>), rounder);
  const V r = mul_add(rounded - rounder, all<V>(-std::numbers::ln2_v<float>), x);
  const hn::RebindToUnsigned<hn::DFromV<V>> bits;
  const V two_to_n = hn::BitCast(hn::DFromV<V>(), hn::ShiftLeft<23>(hn::BitCast(bits, rounded)));

  // A minimax polynomial for e^r - 1, grouped so that its halves are computed side by side.
  const V r2 = r * r;
  const V low = mul_add(r, all<V>(0.166671146F), all<V>(0.499992316F));
  const V high = mul_add(r, all<V>(0.00831252142F), all<V>(0.041890147F));
  const V growth = mul_add(r2, mul_add(r2, high, low), r);
  return mul_add(growth, two_to_n, two_to_n + all<V>(offset));
}

// ln(1 + u) for u on [0, 1], as the series of 2 artanh(u / (2 + u)).
template <class V>
HWY_INLINE V log_1_plus(V u) {
  const V s = u / (u + all<V>(2));
  V series = all<V>(0);
  for (int odd = 15; odd > 0; odd -= 2) series = mul_add(series, s * s, all<V>(2 / static_cast<float>(odd)));
  return s * series;
}

// ln x for x from 1.
template <class V>
HWY_INLINE V log(V x) {
  const hn::DFromV<V> floats;
  const hn::RebindToSigned<decltype(floats)> bits;
  const auto exponent = hn::ShiftRight<23>(hn::BitCast(bits, x)) - hn::Set(bits, 127);
  const V mantissa = hn::BitCast(floats, hn::BitCast(bits, x) - hn::ShiftLeft<23>(exponent));
  return mul_add(hn::ConvertTo(floats, exponent), all<V>(std::numbers::ln2_v<float>),
                 log_1_plus(mantissa - all<V>(1)));
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
