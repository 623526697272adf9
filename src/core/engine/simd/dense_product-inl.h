// A matrix product in tiles that stay in registers.
#if defined(MLPVIZ_ENGINE_DENSE_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_DENSE_PRODUCT_INL_H
#undef MLPVIZ_ENGINE_DENSE_PRODUCT_INL_H
#else
#define MLPVIZ_ENGINE_DENSE_PRODUCT_INL_H
#endif

#include <array>
#include <utility>

#include "core/engine/simd/product-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

template <std::size_t kRows, std::size_t kVectors>
MLPVIZ_FLATTEN void sum_dense_tile(const Product& product, const Tile& tile, float* result) {
  using V = Wide::V;
  constexpr std::size_t kLanes = Wide::kLanes;
  const Product::Steps steps = product.start.steps;
  const float* const start = product.start.first + tile.row * steps.row + steps.to_vector(tile.vector);
  const float* left = product.left.first + tile.row * product.left.row_step;
  const float* right = product.right.first + product.right.steps.to_vector(tile.vector);

  V sums[kRows][kVectors];
  each_cell<kRows, kVectors>(
      [&](auto r, auto v) { sums[r][v] = load<V>(start + r * steps.row + v * kLanes); });
  for (std::size_t k = product.depth; k > 0; --k) {
    each_cell<kRows, kVectors>([&](auto r, auto v) {
      sums[r][v] = mul_add(all<V>(left[r * product.left.row_step]), load<V>(right + v * kLanes), sums[r][v]);
    });
    left += product.left.depth_step;
    right += product.right.steps.row;
  }
  each_cell<kRows, kVectors>(
      [&](auto r, auto v) { store(sums[r][v], result + (r * kVectors + v) * kLanes); });
}

template <std::size_t... kIndex>
constexpr auto dense_tiles_of_every_size(std::index_sequence<kIndex...> /*indices*/) {
  return std::array{&sum_dense_tile<kIndex / kTileVectors + 1, kIndex % kTileVectors + 1>...};
}

// A worker's share of a product, in tiles that stay in registers.
inline void multiply_densely(const Product& product, const Worker& worker, const TileSink& sink) {
  static constexpr auto kSummers =
      dense_tiles_of_every_size(std::make_index_sequence<kTileRows * kTileVectors>());
  constexpr std::size_t kTogether = 8;  // tiles that the sink takes at once
  const EvenParts rows(product.rows, kTileRows);
  const Worker::Share share = worker.share_of(rows.count() * hwy::DivCeil(product.vectors, kTileVectors));
  for (std::size_t index = share.begin; index < share.end;) {
    const std::size_t vector = index / rows.count() * kTileVectors;
    const std::size_t down = index % rows.count();
    const std::size_t count = std::min({kTogether, rows.count() - down, share.end - index});
    Tile whole{rows.begin(down), 0, vector, std::min(kTileVectors, product.vectors - vector)};
    HWY_ALIGN_MAX float sums[kTogether * kTileRows * Wide::kPanel];
    for (std::size_t k = 0; k < count; ++k) {
      const Tile tile{whole.row + whole.rows, rows.size(down + k), vector, whole.vectors};
      kSummers[(tile.rows - 1) * kTileVectors + tile.vectors - 1](
          product, tile, sums + whole.rows * tile.vectors * Wide::kLanes);
      whole.rows += tile.rows;
    }
    sink.take(whole, sums);
    index += count;
  }
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
