// Dropout (Srivastava and others, 2014), scaled while training so that evaluating needs no change.
#if defined(MLPVIZ_ENGINE_DROPOUT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_DROPOUT_INL_H
#undef MLPVIZ_ENGINE_DROPOUT_INL_H
#else
#define MLPVIZ_ENGINE_DROPOUT_INL_H
#endif

#include "core/engine/dropout.h"
#include "core/engine/simd/activations-inl.h"
#include "core/engine/simd/workspace-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

template <class V>
class DropoutMask {
 public:
  DropoutMask(std::uint32_t key, V seed_bits, V dropout)
      : key_(hn::Xor(word(key), hn::BitCast(Words(), seed_bits))),
        dropout_(dropout),
        kept_(all<V>(1) / (all<V>(1) - dropout)) {}

  // 0 with the chance `dropout`, and else 1 / (1 - dropout). The hash is Wellons's lowbias32.
  V of(V neuron) const {
    auto hash = key_ + hn::BitCast(Words(), hn::ConvertTo(Integers(), neuron)) * word(0x9e3779b9);
    hash = hn::Xor(hash, hn::ShiftRight<16>(hash)) * word(0x7feb352d);
    hash = hn::Xor(hash, hn::ShiftRight<15>(hash)) * word(0x846ca68b);
    const V chance = hn::ConvertTo(hn::DFromV<V>(), hn::BitCast(Integers(), hn::ShiftRight<8>(hash)));
    return hn::IfThenZeroElse(chance * all<V>(0x1p-24F) < dropout_, kept_);
  }

 private:
  using Words = hn::RebindToUnsigned<hn::DFromV<V>>;
  using Integers = hn::RebindToSigned<hn::DFromV<V>>;

  static hn::Vec<Words> word(std::uint32_t value) { return hn::Set(Words(), value); }

  hn::Vec<Words> key_;
  V dropout_;
  V kept_;
};

// Where a pass stands in the run.
struct PassPlace {
  std::uint64_t update = 0;
  std::size_t first_row = 0;  // of the batch
};

// Masks a hidden layer's outputs. The slopes need the outputs as they were, so they are masked and kept now.
template <VectorLayout Layout>
void drop_outputs(const Layout& layout, const Workspace<Layout>& space, const LayerBuffers& layer,
                  PassPlace place) {
  using V = typename Layout::V;
  const auto number = static_cast<std::size_t>(&layer - &space.layers[1]);
  layout.each_group(layer, [&](const auto& group, std::size_t chain) {
    const auto rate = [chain](const auto& of_each_network) {
      return Layout::rate(of_each_network.data(), chain);
    };
    const DropoutMask<V> masks(dropout_key(place.update, place.first_row + group.row, number),
                               rate(space.rates.dropout_seed), rate(space.rates.dropout));
    with_activation<V>(layer.activation, [&](auto f) {
      group.each([&](std::size_t at) {
        const V mask = masks.of(group.number(at));
        const V output = load<V>(layer.outputs + at);
        store(f.slope(output, rate(space.rates.flat_spot)) * mask, layer.masked_slopes + at);
        layout.pass_on(output * mask, layer.outputs + at);
      });
    });
  });
  layout.wait_for_team();
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
