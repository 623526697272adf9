// Treats denormal numbers as zero, which would slow a saturated network tenfold.
#pragma once

#include <cstdint>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace mlpviz {

// Holds for this thread, while the object lives.
class FlushDenormals {
 public:
  FlushDenormals() { set_mode(callers_mode_ | kFlushBits); }
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
  ~FlushDenormals() { set_mode(callers_mode_); }

 private:
#if defined(__x86_64__)
  using Mode = std::uint32_t;                 // the register MXCSR
  static constexpr Mode kFlushBits = 0x8040;  // flush to zero, denormals are zero
  static Mode mode() { return _mm_getcsr(); }
  static void set_mode(Mode bits) { _mm_setcsr(bits); }
#elif defined(__aarch64__)
  using Mode = std::uint64_t;  // the register FPCR
  static constexpr Mode kFlushBits = Mode{1} << 24;
  static Mode mode() {
    Mode bits = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
  }
  static void set_mode(Mode bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }
#elif defined(__wasm__)
  using Mode = int;  // it has none
  static constexpr Mode kFlushBits = 0;
  static Mode mode() { return 0; }
  static void set_mode(Mode /*bits*/) {}
#else
#error "mlpviz runs on x86-64, AArch64 and WebAssembly"
#endif

  Mode callers_mode_ = mode();
};

}  // namespace mlpviz
