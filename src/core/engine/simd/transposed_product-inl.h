// A matrix product whose right factor is stored transposed, as the weights are for the backward pass.
#if defined(MLPVIZ_ENGINE_TRANSPOSED_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_TRANSPOSED_PRODUCT_INL_H
#undef MLPVIZ_ENGINE_TRANSPOSED_PRODUCT_INL_H
#else
#define MLPVIZ_ENGINE_TRANSPOSED_PRODUCT_INL_H
#endif

#include "core/engine/simd/dense_product-inl.h"
#include "core/engine/simd/sparse_product-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// A worker's share of a product, by the kernel that suits it.
inline HWY_NOINLINE void multiply(const Product& product, const Worker& worker, const TileSink& sink) {
  (suits_sparse_kernel(product, worker) ? multiply_sparsely : multiply_densely)(product, worker, sink);
}

// A part of the right factor that fits the first-level cache, turned the usual way round.
class TransposedBlock {
 public:
  static constexpr std::size_t kDepth = Wide::kLanes == 8 ? 128 : 96;  // whole panels of the stored matrix
  static constexpr std::size_t kVectors = kSparseVectors;

  Product::Panels fill(Product::Panels stored, std::size_t first_vector, std::size_t vectors,
                       std::size_t first_term, std::size_t terms) {
    constexpr Product::Steps kSteps{Wide::kPanel, (kDepth + 1) * Wide::kPanel};
    for (std::size_t k = 0; k < terms; k += Wide::kPanel) {
      const float* from = stored.first + (first_term + k) / Wide::kPanel * stored.steps.panel +
                          first_vector * Wide::kLanes * Wide::kPanel;
      for (std::size_t v = 0; v < vectors; ++v, from += Wide::kLanes * Wide::kPanel) {
        float* const to = floats_ + kSteps.to_vector(v) + k * kSteps.row;
        each_cell<Wide::kPanel / Wide::kColumnsAtOnce, 1>([&](auto part, auto /*one*/) {
          const std::size_t column = part * Wide::kColumnsAtOnce;
          if (k + column >= terms) return;
          const auto columns = Wide::load_columns(from + column);
          each_cell<Wide::kColumnsAtOnce, 1>(
              [&](auto c, auto /*one*/) { store(columns[c], to + (column + c) * kSteps.row); });
        });
      }
    }
    return {floats_, kSteps};
  }

 private:
  HWY_ALIGN_MAX float floats_[(kDepth + 1) * kVectors * Wide::kLanes];
};

// Hands tiles on as those of a wider product.
class ShiftedSink final : public TileSink {
 public:
  ShiftedSink(const TileSink& sink, std::size_t vectors) : sink_(sink), vectors_(vectors) {}

  void take(const Tile& tile, const float* sums) const override {
    sink_.take({tile.row, tile.rows, tile.vector + vectors_, tile.vectors}, sums);
  }

 private:
  const TileSink& sink_;
  std::size_t vectors_;
};

// `product.right` is the stored matrix. Between blocks of terms, `keeper` puts the sums where `kept` finds
// them. Weights are slow to move between cores, so each worker adds the terms whose weights it uses in the
// other products, and then hands a strip of sums on to the next. Only where there are too few terms, they
// split the sums.
inline HWY_NOINLINE MLPVIZ_FLATTEN void multiply_by_transpose(const Product& product, const Worker& worker,
                                                              const TileSink& sink, const TileSink& keeper,
                                                              Product::Panels kept) {
  const std::size_t term_panels = hwy::DivCeil(product.depth, Wide::kPanel);
  const Worker alone;
  const bool hands_on = term_panels >= worker.team_size;
  const Worker& of_terms = hands_on ? worker : alone;
  const Worker::Share terms = of_terms.share_of(term_panels);
  const Worker::Share sums =
      (hands_on ? alone : worker).share_of(hwy::DivCeil(product.vectors, kTileVectors));
  if (sums.begin == sums.end) return;
  const std::size_t end = std::min(terms.end * Wide::kPanel, product.depth);
  const std::size_t least_strips = 6 * of_terms.team_size - 5;
  const EvenParts strips(sums.end - sums.begin, std::min(hwy::DivCeil(sums.end - sums.begin, least_strips),
                                                         TransposedBlock::kVectors / kTileVectors));
  TransposedBlock block;
  const auto add_to_strip = [&](std::size_t strip) {
    const std::size_t first = (sums.begin + strips.begin(strip)) * kTileVectors;
    for (std::size_t done = terms.begin * Wide::kPanel; done < end; done += TransposedBlock::kDepth) {
      Product part = product;
      if (done > 0) part.start = kept;
      part.start.first += part.start.steps.to_vector(first);
      part.left.first += done * part.left.depth_step;
      part.vectors = std::min(strips.size(strip) * kTileVectors, product.vectors - first);
      part.depth = std::min(TransposedBlock::kDepth, end - done);
      part.right = block.fill(product.right, first, part.vectors, done, part.depth);
      multiply(part, alone, ShiftedSink(done + part.depth < product.depth ? keeper : sink, first));
    }
  };
  for (std::size_t stage = 0; stage + 1 < strips.count() + of_terms.team_size; ++stage) {
    if (stage > 0) of_terms.wait_for_team();
    if (stage >= of_terms.rank && stage - of_terms.rank < strips.count()) add_to_strip(stage - of_terms.rank);
  }
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
