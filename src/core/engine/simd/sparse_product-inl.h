// A matrix product that skips the zeros of its left factor.
#if defined(MLPVIZ_ENGINE_SPARSE_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_SPARSE_PRODUCT_INL_H
#undef MLPVIZ_ENGINE_SPARSE_PRODUCT_INL_H
#else
#define MLPVIZ_ENGINE_SPARSE_PRODUCT_INL_H
#endif

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "core/engine/simd/product-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// Half of an image's pixels and of a ReLU layer's outputs are exactly zero, and add nothing to a sum.
// To skip them, each row goes its own way through a block of `right` that fits the first-level cache.

inline constexpr std::size_t kSparseRows = 32;
inline constexpr std::size_t kSparseTerms = Wide::kLanes > 8 ? 32 : 64;  // of a sum, in a block
inline constexpr std::size_t kSparseVectors = 12;

using TermSets = std::array<std::uint64_t, kSparseRows>;

// For each row of a block of `left`, a bit for each term that is not zero. One of its steps is 1.
inline MLPVIZ_FLATTEN TermSets nonzero_terms(Product::Scalars left, std::size_t rows, std::size_t terms) {
  using V = Wide::V;
  const hn::RebindToUnsigned<hn::DFromV<V>> words;
  const auto is_zero = [&](std::size_t at) { return load<V>(left.first + at) == all<V>(0); };
  TermSets sets;
  if (left.depth_step == 1) {
    for (std::size_t row = 0; row < rows; ++row) {
      std::uint64_t zeros = 0;
      for (std::size_t k = 0; k < terms; k += Wide::kLanes)
        zeros |= std::uint64_t{bits_of<V>(is_zero(row * left.row_step + k))} << k;
      sets[row] = ~zeros & (~std::uint64_t{0} >> (64 - terms));
    }
    return sets;
  }
  HWY_ALIGN_MAX std::uint32_t halves[2][kSparseRows];
  for (std::size_t row = 0; row < rows; row += Wide::kLanes) {
    for (std::size_t half = 0; half < 2; ++half) {
      auto bits = hn::Zero(words);
      for (std::size_t k = std::min(terms, 32 * half + 32); k-- > 32 * half;)
        bits = bits + bits + hn::Set(words, 1) +
               hn::VecFromMask(words, hn::RebindMask(words, is_zero(k * left.depth_step + row)));
      hn::Store(bits, words, &halves[half][row]);
    }
  }
  for (std::size_t row = 0; row < rows; ++row)
    sets[row] = std::uint64_t{halves[1][row]} << 32 | halves[0][row];
  return sets;
}

// Adds one block of terms to the sums that a tile keeps, as [row][vector].
template <std::size_t kVectors>
MLPVIZ_FLATTEN void add_sparse_block(Product::Panels start, Product::Scalars left, Product::Panels right,
                                     std::span<const std::uint64_t> terms, float* kept) {
  using V = Wide::V;
  const auto each_vector = [](auto visit) {
    each_cell<kVectors, 1>([&](auto v, auto /*one*/) { visit(v); });
  };
  for (std::uint64_t set : terms) {
    V sums[kVectors];
    each_vector([&](auto v) { sums[v] = load<V>(start.first + start.steps.to_vector(v)); });
    for (; set != 0; set &= set - 1) {
      const auto k = static_cast<std::size_t>(std::countr_zero(set));
      const V factor = all<V>(left.first[k * left.depth_step]);
      const float* const row = right.first + k * right.steps.row;
      each_vector(
          [&](auto v) { sums[v] = mul_add(factor, load<V>(row + right.steps.to_vector(v)), sums[v]); });
    }
    each_vector([&](auto v) { store(sums[v], kept + v * Wide::kLanes); });
    start.first += start.steps.row;
    left.first += left.row_step;
    kept += kVectors * Wide::kLanes;
  }
}

template <std::size_t... kIndex>
constexpr auto sparse_tiles_of_every_size(std::index_sequence<kIndex...> /*indices*/) {
  return std::array{&add_sparse_block<kIndex + 1>...};
}

// Where a sample, which is the same for every worker, has many zeros. Also for a single row, whose sums would
// else be too few to keep the processor busy.
inline bool suits_sparse_kernel(const Product& product, const Worker& worker) {
  constexpr std::size_t kSamples = 64;
  const std::size_t tiles =
      hwy::DivCeil(product.vectors, kSparseVectors) * hwy::DivCeil(product.rows, kSparseRows);
  if (product.vectors < 6 || tiles < worker.team_size || product.left.depth_step == 0) return false;
  if (product.rows == 1) return true;
  if (product.rows * product.depth < 16 * kSamples || product.depth < 16) return false;
  std::size_t zeros = 0;
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    const std::size_t row = sample * product.rows / kSamples;
    const std::size_t k = sample * 39 % kSamples * product.depth / kSamples;
    zeros += product.left.first[row * product.left.row_step + k * product.left.depth_step] == 0 ? 1 : 0;
  }
  return zeros > kSamples * 2 / 5;
}

inline void sum_sparse_tile(const Product& product, const Tile& tile, float* sums) {
  static constexpr auto kAdders = sparse_tiles_of_every_size(std::make_index_sequence<kSparseVectors>());
  Product::Panels start = product.start;
  Product::Scalars left = product.left;
  Product::Panels right = product.right;
  start.first += tile.row * start.steps.row + start.steps.to_vector(tile.vector);
  left.first += tile.row * left.row_step;
  right.first += right.steps.to_vector(tile.vector);
  for (std::size_t done = 0; done < product.depth; done += kSparseTerms) {
    const TermSets terms = nonzero_terms(left, tile.rows, std::min(kSparseTerms, product.depth - done));
    kAdders[tile.vectors - 1](start, left, right, {terms.data(), tile.rows}, sums);
    start = {sums, {tile.vectors * Wide::kLanes, Wide::kPanel}};
    left.first += kSparseTerms * left.depth_step;
    right.first += kSparseTerms * right.steps.row;
  }
}

// A worker's share of a product.
inline void multiply_sparsely(const Product& product, const Worker& worker, const TileSink& sink) {
  const EvenParts panels(hwy::DivCeil(product.vectors, kTileVectors), kSparseVectors / kTileVectors);
  const std::size_t tiles_down = hwy::DivCeil(product.rows, kSparseRows);
  const Worker::Share share = worker.share_of(panels.count() * tiles_down);
  for (std::size_t index = share.begin; index < share.end; ++index) {
    const std::size_t row = index % tiles_down * kSparseRows;
    const std::size_t vector = panels.begin(index / tiles_down) * kTileVectors;
    const Tile tile{row, std::min(kSparseRows, product.rows - row), vector,
                    std::min(panels.size(index / tiles_down) * kTileVectors, product.vectors - vector)};
    HWY_ALIGN_MAX float sums[kSparseRows * kSparseVectors * Wide::kLanes];
    sum_sparse_tile(product, tile, sums);
    sink.take(tile, sums);
  }
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
