// The description of a matrix product and its tiles, for the dense and the sparse kernel.
#if defined(MLPVIZ_ENGINE_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_PRODUCT_INL_H
#undef MLPVIZ_ENGINE_PRODUCT_INL_H
#else
#define MLPVIZ_ENGINE_PRODUCT_INL_H
#endif

#include "core/engine/simd/neuron_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// As many sums as the registers hold beside their factors: AVX-512 and NEON have 32, AVX2 has 16.
inline constexpr bool kHas32Registers = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64;
inline constexpr std::size_t kTileRows = kHas32Registers ? 8 : 6;
inline constexpr std::size_t kTileVectors = kHas32Registers ? 3 : 2;

using Wide = NeuronLanes<hn::ScalableTag<float>, kTileVectors>;

// result[row][column] = start[row][column] + sum over k of left[row][k] * right[k][column]
struct Product {
  struct Steps {
    std::size_t row;
    std::size_t panel;

    constexpr std::size_t to_vector(std::size_t vector) const {
      return vector / kTileVectors * panel + vector % kTileVectors * Wide::kLanes;
    }
  };
  struct Panels {
    const float* first;
    Steps steps;
  };
  struct Scalars {
    const float* first;
    std::size_t row_step;
    std::size_t depth_step;
  };

  Panels start;
  Scalars left;
  Panels right;
  std::size_t rows;
  std::size_t vectors;  // across a row
  std::size_t depth;
};

// A part of a product's result.
struct Tile {
  std::size_t row;
  std::size_t rows;
  std::size_t vector;
  std::size_t vectors;
};

// Cuts a length into parts of nearly equal size: a last one of a row or two would leave the processor
// waiting.
class EvenParts {
 public:
  EvenParts(std::size_t length, std::size_t longest)
      : count_(hwy::DivCeil(length, longest)),
        shorter_(length / count_),
        shorter_parts_(count_ - length % count_) {}

  std::size_t count() const { return count_; }
  std::size_t begin(std::size_t part) const { return part * (shorter_ + 1) - std::min(part, shorter_parts_); }
  std::size_t size(std::size_t part) const { return shorter_ + (part < shorter_parts_ ? 0 : 1); }

 private:
  std::size_t count_;
  std::size_t shorter_;
  std::size_t shorter_parts_;
};

// Takes the finished sums of a tile, as [row][vector].
class TileSink {
 public:
  virtual void take(const Tile& tile, const float* sums) const = 0;

 protected:
  ~TileSink() = default;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
