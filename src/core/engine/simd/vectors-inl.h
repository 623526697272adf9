// Arithmetic that rounds alike on every instruction set. V is a vector of floats.
#if defined(MLPVIZ_ENGINE_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_VECTORS_INL_H
#undef MLPVIZ_ENGINE_VECTORS_INL_H
#else
#define MLPVIZ_ENGINE_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <utility>

#if HWY_ARCH_WASM
#include "core/engine/simd/wasm_multiply_add.h"
#endif

// Inlines every call in a function. That takes long to compile, so only builds that can be fast do it.
#undef MLPVIZ_FLATTEN
#if HWY_TARGET == HWY_SCALAR || HWY_IS_ASAN || HWY_IS_TSAN
#define MLPVIZ_FLATTEN
#else
#define MLPVIZ_FLATTEN HWY_FLATTEN
#endif

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class V>
V all(float value) {
  return hn::Set(hn::DFromV<V>(), value);
}

template <class V>
V load(const float* from) {
  return hn::Load(hn::DFromV<V>(), from);
}

template <class V>
void store(V value, float* to) {
  hn::Store(value, hn::DFromV<V>(), to);
}

// How a layout hands a vector of signals from one step to the next, unless it knows a quicker way.
template <class V>
struct ThroughMemory {
  static void pass_on(V signals, float* to) { store(signals, to); }
  static V fetch(const float* from) { return load<V>(from); }
};

// Two nested loops, unrolled at compile time, so that an array of vectors can live in registers.
template <std::size_t kRows, std::size_t kColumns, class Visit>
void each_cell(Visit visit) {
  [&]<std::size_t... kCell>(std::index_sequence<kCell...>) {
    (visit(kCell / kColumns, kCell % kColumns), ...);
  }(std::make_index_sequence<kRows * kColumns>());
}

// A bit for each lane where the comparison holds.
template <class V, class Mask>
std::uint32_t bits_of(Mask mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(hn::DFromV<V>(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return static_cast<std::uint32_t>(bits);
}

// a * b + c, rounded once.
template <class V>
V mul_add(V a, V b, V c) {
#if HWY_TARGET == HWY_SCALAR
  return all<V>(std::fma(hn::GetLane(a), hn::GetLane(b), hn::GetLane(c)));
#elif HWY_ARCH_WASM
  return V{fused_multiply_add(a.raw, b.raw, c.raw)};
#else
  return hn::MulAdd(a, b, c);
#endif
}

// WebAssembly has no mode that flushes denormal numbers. So there it is done to what would otherwise stay
// denormal, and slow, or be magnified by an optimizer.
template <class V>
V flushed(V x) {
#if HWY_ARCH_WASM
  return hn::IfThenZeroElse(hn::Abs(x) < all<V>(std::numeric_limits<float>::min()), x);
#else
  return x;
#endif
}

// NaN stays NaN. Highway's Min and Max promise nothing for it, but x86 returns the second operand.
template <class V>
V clamp(V x, float low, float high) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR
  return hn::Min(all<V>(high), hn::Max(all<V>(low), x));
#else
  return hn::IfThenElse(x > all<V>(high), all<V>(high), hn::IfThenElse(x < all<V>(low), all<V>(low), x));
#endif
}

template <class V>
V larger(V a, V b) {
  return hn::IfThenElse(a > b, a, b);
}

template <class V>
V sign(V x) {
  return hn::IfThenElse(x < all<V>(0), all<V>(-1), hn::IfThenElseZero(x > all<V>(0), all<V>(1)));
}

// e^(kScale * x) + offset, to about two units in the last place; also near x = 0 with an offset of -1.
// A small network spends half of its time waiting for this, so it is arranged for few dependent steps.
template <int kScale, class V>
V exp_plus(V x, float offset) {
  constexpr float k = kScale;
  constexpr float kLimit = 87 / (k < 0 ? -k : k);
  // The processor guesses this branch and goes on, where it would wait for an unconditional clamp.
  if (HWY_UNLIKELY(!hn::AllFalse(hn::DFromV<V>(), hn::Abs(x) > all<V>(kLimit))))
    x = clamp(x, -kLimit, kLimit);

  // k x = n ln 2 + k r. Adding 1.5 * 2^23 rounds to a whole number, and leaves n + 127 in the lowest bits.
  const V rounder = all<V>(0x1.8p23F + 127);
  const V rounded = mul_add(x, all<V>(k * std::numbers::log2e_v<float>), rounder);
  const V r = mul_add(rounded - rounder, all<V>(-std::numbers::ln2_v<float> / k), x);
  const hn::RebindToUnsigned<hn::DFromV<V>> bits;
  const V two_to_n = hn::BitCast(hn::DFromV<V>(), hn::ShiftLeft<23>(hn::BitCast(bits, rounded)));

  // 2^n times a minimax polynomial for e^(k r).
  const V r2 = r * r;
  const V linear = mul_add(r, two_to_n * all<V>(k), two_to_n + all<V>(offset));
  const V low = mul_add(r, all<V>(0.166671146F * k * k * k), all<V>(0.499992316F * k * k));
  const V high = mul_add(r, all<V>(0.00831252142F * k * k * k * k * k), all<V>(0.041890147F * k * k * k * k));
  return mul_add(two_to_n * r2, mul_add(r2, high, low), linear);
}

// ln(1 + u) for u on [0, 1], as the series of 2 artanh(u / (2 + u)).
template <class V>
V log_1_plus(V u) {
  const V s = u / (u + all<V>(2));
  V series = all<V>(0);
  for (int odd = 15; odd > 0; odd -= 2) series = mul_add(series, s * s, all<V>(2 / static_cast<float>(odd)));
  return s * series;
}

// ln x for x from 1.
template <class V>
V log(V x) {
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
