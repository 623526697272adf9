// a * b + c with one rounding in WebAssembly, whose plain vectors have no such instruction.
#pragma once

#include <wasm_simd128.h>

namespace mlpviz {

#ifdef __wasm_relaxed_simd__

// A browser may round this twice, so a page tries it before it relies on it.
inline __f32x4 fused_multiply_add(__f32x4 a, __f32x4 b, __f32x4 c) {
  return __builtin_wasm_relaxed_madd_f32x4(a, b, c);
}

#else

// Moves an inexact sum to its neighbour with an odd last bit, which then rounds to the right float (Boldo and
// Melquiond, 2008).
inline __f64x2 rounded_to_odd(__f64x2 sum, __f64x2 a, __f64x2 b) {
  const __f64x2 of_b = sum - a;
  const __f64x2 error = (a - (sum - of_b)) + (b - of_b);
  const __i64x2 inexact = (error > 0) | (error < 0);
  const __i64x2 too_large = inexact & ((error < 0) ^ (sum < 0));
  return __builtin_bit_cast(__f64x2, (__builtin_bit_cast(__i64x2, sum) + too_large) | (inexact & 1));
}

// In doubles the product is exact. Rounding the sum twice can go wrong only where it lies halfway between two
// floats.
inline __f32x4 fused_multiply_add(__f32x4 a, __f32x4 b, __f32x4 c) {
  const auto lower = [](__f32x4 x) {
    return __builtin_convertvector(__builtin_shufflevector(x, x, 0, 1), __f64x2);
  };
  const auto upper = [&](__f32x4 x) {
    return __builtin_bit_cast(__f64x2, wasm_f64x2_promote_low_f32x4(wasm_i64x2_shuffle(x, x, 1, 1)));
  };
  const __f64x2 low_product = lower(a) * lower(b);
  const __f64x2 high_product = upper(a) * upper(b);
  __f64x2 low = low_product + lower(c);
  __f64x2 high = high_product + upper(c);
  const v128_t last_bits = wasm_i32x4_shl(wasm_i32x4_shuffle(low, high, 0, 2, 4, 6), 3);
  if (wasm_v128_any_true(wasm_i32x4_eq(last_bits, wasm_u32x4_splat(1U << 31)))) [[unlikely]] {
    low = rounded_to_odd(low, low_product, lower(c));
    high = rounded_to_odd(high, high_product, upper(c));
  }
  return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high), 0, 2);
}

#endif

}  // namespace mlpviz
