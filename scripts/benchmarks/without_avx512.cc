// Preloaded into mlpviz, this makes the engine take the path of a processor with AVX2 alone.
#include <hwy/targets.h>

namespace {

[[gnu::constructor]] void disable_avx512() { hwy::DisableTargets(HWY_AVX2 - 1); }

}  // namespace
