// The Backend of a layout: feeds patterns through backpropagation, and measures the outputs.
#if defined(MLPVIZ_ENGINE_BACKEND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_BACKEND_INL_H
#undef MLPVIZ_ENGINE_BACKEND_INL_H
#else
#define MLPVIZ_ENGINE_BACKEND_INL_H
#endif

#include <hwy/cache_control.h>

#include "core/base/parallel.h"
#include "core/engine/backend.h"
#include "core/engine/flush_denormals.h"
#include "core/engine/simd/backpropagation-inl.h"
#include "core/engine/simd/metrics_accumulator-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

template <VectorLayout Lay>
class BackendFor final : public Backend {
 public:
  explicit BackendFor(const Design& design)
      : learning_(design.learning),
        batch_(std::min(design.learning.batch, design.patterns)),
        rows_(Lay::kManyRows ? std::min(design.patterns, std::clamp<std::size_t>(batch_, 96, 256)) : 1),
        threads_(design.threads),
        parameter_count_(design.shape.parameter_count()),
        slots_(std::max<std::size_t>(1, memory_slots(design.learning))),
        space_(design.shape, rows_, batch_ > rows_ ? kMostMemorySlots + 2 : slots_ + 1, has_dropout()) {}

  void load(std::size_t lane, const RunState& state, const Learning& learning) override {
    // Side by side, a run without momentum follows the rule of those that have some.
    space_.load(lane, state, learning, kNetworks > 1 ? slots_ : memory_slots(learning));
    if (lane == 0) has_momentum_ = penalized_ = false;
    has_momentum_ |= learning.momentum != 0;
    penalized_ |= learning.decay != 0 || learning.l1 != 0;
  }

  void store(std::size_t lane, RunState& state, const Learning& learning) const override {
    space_.store(lane, state, memory_slots(learning));
  }

  void scale_eta(double share) override {
    auto& rates = space_.rates;
    for (std::size_t n = 0; n < kNetworks; ++n)
      rates.eta[n] = static_cast<float>(rates.loaded_eta[n] * share);
  }

  void learn(const Patterns& patterns, std::span<const PatternIndex> order, std::uint64_t updates) override {
    if constexpr (!Lay::kManyRows) {
      const bool plain = batch_ == 1 && learning_.optimizer == Optimizer::sgd && !has_momentum_ &&
                         !penalized_ && !has_dropout() && patterns.weights.empty();
      if (plain) return learn_plainly(patterns, order);
    }
    share_out(batch_, order.size(), true, [&](const Share& share) {
      std::size_t part = 0;
      for (std::size_t first = 0, update = updates + 1; first < order.size(); first += batch_, ++update)
        learn_batch(patterns, order.subspan(first, std::min(batch_, order.size() - first)), update, share,
                    part);
    });
  }

  MLPVIZ_FLATTEN std::uint64_t lanes_beyond(float limit) const override {
    constexpr std::size_t kWidth = Lay::kChains * Lay::kLanes;
    V squares[Lay::kChains];
    each_cell<Lay::kChains, 1>([&](auto chain, auto) { squares[chain] = all<V>(0); });
    for (std::size_t at = 0; at < space_.block; at += kWidth) {
      each_cell<Lay::kChains, 1>([&](auto chain, auto) {
        const V weight = HWY_NAMESPACE::load<V>(space_.parameters() + at + chain * Lay::kLanes);
        squares[chain] = mul_add(weight, weight, squares[chain]);
      });
    }
    constexpr std::size_t kLanesOfOneNetwork = kWidth / kNetworks;
    const V lane_limit = all<V>(limit / static_cast<float>(kLanesOfOneNetwork));
    std::uint64_t beyond = 0;
    each_cell<Lay::kChains, 1>([&](auto chain, auto) {
      beyond |= std::uint64_t{bits_of<V>(hn::Not(squares[chain] < lane_limit))} << (chain * Lay::kLanes);
    });
    return kNetworks == 1 && beyond != 0 ? 1 : beyond;
  }

  MLPVIZ_FLATTEN void measure(const Patterns& patterns, const Coding& coding, std::span<Metrics> of_each_lane,
                              Matrix* outputs) override {
    MetricsAccumulator<kNetworks> accumulator(coding, learning_.loss, last(), !patterns.weights.empty());
    if (outputs) *outputs = Matrix::zeros(patterns.size(), last().neurons);
    std::size_t row = 0;
    judge(patterns, [&](std::span<const float> targets, const float* answers, const float* cross_entropies) {
      accumulator.add(targets, answers, cross_entropies, patterns.weight(row));
      for (std::size_t j = 0; outputs && j < targets.size(); ++j)
        outputs->at(row, j) = answers[j * kNetworks];
      ++row;
    });
    for (std::size_t lane = 0; lane < of_each_lane.size(); ++lane) of_each_lane[lane] = accumulator.of(lane);
  }

  std::vector<Metrics> measure_each(const Patterns& patterns, const Coding& coding) override {
    std::vector<Metrics> each;
    each.reserve(patterns.size());
    judge(patterns, [&](auto... pattern) {
      MetricsAccumulator<kNetworks> accumulator(coding, learning_.loss, last(), !patterns.weights.empty());
      accumulator.add(pattern..., patterns.weight(each.size()));
      each.push_back(accumulator.of(0));
    });
    return each;
  }

  Matrix outputs(const Matrix& inputs) override {
    Matrix result = Matrix::zeros(inputs.rows, last().neurons);
    each_part(inputs, nullptr, [&](const Part& part) {
      const LayerBuffers& layer = part.space.layers.back();
      copy_out(part.layout, layer, layer.outputs, result, part.first);
    });
    return result;
  }

  std::vector<Signals> signals(const Matrix& inputs, const Patterns* for_deltas) override {
    const Matrix* const targets = for_deltas != nullptr ? &for_deltas->targets : nullptr;
    std::vector<Signals> found;
    for (const LayerBuffers& layer : std::span(space_.layers).subspan(1)) {
      const Matrix zeros = Matrix::zeros(inputs.rows, layer.neurons);
      found.push_back({zeros, zeros, targets ? zeros : Matrix()});
    }
    each_part(inputs, targets, [&](const Part& part) {
      const auto copy_layers = [&](float* LayerBuffers::* from, Matrix Signals::* to) {
        for (std::size_t l = 0; l < found.size(); ++l) {
          const LayerBuffers& layer = part.space.layers[l + 1];
          copy_out(part.layout, layer, layer.*from, found[l].*to, part.first);
        }
      };
      copy_layers(&LayerBuffers::sums, &Signals::sums);
      copy_layers(&LayerBuffers::outputs, &Signals::outputs);
      if (targets == nullptr) return;
      const bool weighted = present_weights(part.layout, part.space, *for_deltas,
                                            [&](std::size_t row) { return part.first + row; });
      backward(part.layout, part.space, {learning_.loss, weighted});
      copy_layers(&LayerBuffers::deltas, &Signals::deltas);
    });
    return found;
  }

 private:
  using V = typename Lay::V;
  static constexpr std::size_t kNetworks = Lay::kNetworks;

  const LayerBuffers& last() const { return space_.layers.back(); }
  bool has_dropout() const { return learning_.dropout > 0; }

  using Space = Workspace<Lay>;

  // A team either splits the tiles of each pass, or its workers take whole parts of the patterns in turn. The
  // other of these two then works alone.
  struct Share {
    const Space& space;
    const Worker& of_tiles;
    const Worker& of_parts;
  };

  // Threads pay only if all passes take some tenths of a millisecond, and tiles only if each worker gets tens
  // of microseconds in a pass. The descents of parts are added in order, which leaves work for three.
  template <class Work>
  void share_out(std::size_t batch, std::size_t patterns, bool learns, Work work) {
    const Worker alone;
    if constexpr (Lay::kManyRows) {
      const std::size_t pass_work = parameter_count_ * (std::min(batch, rows_) + 4) / space_.layers.size();
      const std::size_t on_tiles = std::min(threads_, pass_work / 30'000);
      const std::size_t on_parts =
          std::min(learns ? std::min<std::size_t>(threads_, 3) : threads_, batch / rows_ / 2);
      const bool by_parts = learns ? on_tiles < 2 : on_parts >= on_tiles;
      const std::size_t team = by_parts ? on_parts : on_tiles;
      if (team > 1 && (parameter_count_ + 1000) * patterns * (learns ? 3 : 1) > 15'000'000 &&
          !team_.rests()) {
        while (by_parts && other_spaces_.size() + 1 < team)
          other_spaces_.push_back(space_.with_own_signals());
        for (Space& other : other_spaces_) other.rates = space_.rates;
        return team_.run(team, [&](const Worker& worker) {
          const FlushDenormals flush;
          work(by_parts ? Share{worker.leads() ? space_ : other_spaces_[worker.rank - 1], alone, worker}
                        : Share{space_, worker, alone});
        });
      }
    }
    work(Share{space_, alone, alone});
  }

  template <class PatternOfRow>
  static void present(const Lay& layout, const Space& space, const Matrix& inputs, const Matrix* targets,
                      PatternOfRow pattern_of) {
    const LayerBuffers& first = space.layers.front();
    const std::size_t target_stride = space.layers.back().stride;
    layout.each_row([&](std::size_t row) {
      space.present(inputs, pattern_of(row), first.outputs + row * first.stride);
      if (targets) space.present(*targets, pattern_of(row), space.targets + row * target_stride);
    });
    layout.wait_for_team();
  }

  // Says whether the patterns have any.
  template <class PatternOfRow>
  static bool present_weights(const Lay& layout, const Space& space, const Patterns& patterns,
                              PatternOfRow pattern_of) {
    if (patterns.weights.empty()) return false;
    layout.each_row([&](std::size_t row) { space.pattern_weights[row] = patterns.weights[pattern_of(row)]; });
    return true;
  }

  // Shuffled patterns come from all over memory.
  static constexpr std::size_t kLookAhead = 8;
  static void prefetch(const Patterns& patterns, PatternIndex pattern) {
    hwy::Prefetch(patterns.inputs.row(pattern).data());
    hwy::Prefetch(patterns.targets.row(pattern).data());
  }

  // The textbook's case, with every choice made at compile time and the whole step in one function.
  HWY_NOINLINE MLPVIZ_FLATTEN void learn_plainly(const Patterns& patterns,
                                                 std::span<const PatternIndex> order) const {
    const Lay layout(1, Worker());
    const auto update =
        updating_weights(layout, space_, {.freeze_biases = learning_.freeze_biases}, Sgd<V>());
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
      if (turn + kLookAhead < order.size()) prefetch(patterns, order[turn + kLookAhead]);
      const PatternIndex pattern = order[turn];
      present(layout, space_, patterns.inputs, &patterns.targets,
              [=](std::size_t /*row*/) { return pattern; });
      propagate_forward(layout, space_);
      propagate_backward(layout, space_, {learning_.loss}, update);
    }
  }

  static HWY_NOINLINE MLPVIZ_FLATTEN void forward(const Lay& layout, const Space& space,
                                                  const PassPlace* dropout = nullptr) {
    propagate_forward(layout, space, dropout);
  }

  static HWY_NOINLINE MLPVIZ_FLATTEN void backward(const Lay& layout, const Space& space, DeltaRule rule) {
    propagate_backward(layout, space, rule, [](const LayerBuffers&, const LayerBuffers&) {});
  }

  // A batch that outgrows the workspace comes in parts, which `part` counts on from batch to batch.
  MLPVIZ_FLATTEN void learn_batch(const Patterns& patterns, std::span<const PatternIndex> batch,
                                  std::uint64_t update, const Share& share, std::size_t& part) const {
    const Space& space = share.space;
    share.of_parts.wait_for_turns_before(part);
    for (std::size_t first = 0; first < batch.size(); first += rows_, ++part) {
      if (!share.of_parts.has_turn(part)) continue;
      const Lay layout(std::min(rows_, batch.size() - first), share.of_tiles);
      const auto pattern_of = [&](std::size_t row) { return batch[first + row]; };
      present(layout, space, patterns.inputs, &patterns.targets, pattern_of);
      const bool weighted = present_weights(layout, space, patterns, pattern_of);
      const PassPlace place{update, first};
      forward(layout, space, has_dropout() ? &place : nullptr);
      backward(layout, space, {learning_.loss, weighted, has_dropout()});

      share.of_parts.wait_for_turns_before(part);
      const auto for_each_layer = [&](auto learn) {
        for (std::size_t l = 1; l < space.layers.size(); ++l) learn(space.layers[l - 1], space.layers[l]);
      };
      const std::size_t carry = first == 0 ? 0 : space.carry();
      if (first + rows_ < batch.size()) {
        for_each_layer(carrying_descents(layout, space, carry));
      } else {
        with_rule<V>(learning_.optimizer, has_momentum_, update, [&](auto rule) {
          for_each_layer(updating_weights(layout, space,
                                          {carry, batch.size(), penalized_, learning_.freeze_biases}, rule));
        });
      }
      layout.wait_for_team();
      share.of_parts.end_turn();
    }
  }

  // Some patterns that have passed forward.
  struct Part {
    const Lay& layout;
    const Space& space;
    const Share& share;
    std::size_t first;
    std::size_t rows;
  };

  // Propagates all the patterns forward, as many at a time as fit. Each worker on a part visits it.
  template <class Visit>
  void each_part(const Matrix& inputs, const Matrix* targets, Visit visit) {
    share_out(inputs.rows, inputs.rows, false, [&](const Share& share) {
      for (std::size_t first = 0, part = 0; first < inputs.rows; first += rows_, ++part) {
        if (!share.of_parts.has_turn(part)) continue;
        const std::size_t rows = std::min(rows_, inputs.rows - first);
        const Lay layout(rows, share.of_tiles);
        present(layout, share.space, inputs, targets, [=](std::size_t row) { return first + row; });
        forward(layout, share.space);
        visit(Part{layout, share.space, share, first, rows});
      }
    });
  }

  // Calls `add(targets, outputs, cross_entropies)` for each pattern in order.
  template <class Add>
  void judge(const Patterns& patterns, Add add) {
    const bool cross_entropy = learning_.loss == Loss::cross_entropy;
    each_part(patterns.inputs, cross_entropy ? &patterns.targets : nullptr, [&](const Part& part) {
      const LayerBuffers& layer = part.space.layers.back();
      if (cross_entropy) {
        part.layout.each_group(layer, [&](const auto& group, std::size_t /*chain*/) {
          sums_to_cross_entropy(group, layer, part.space.targets);
        });
      }
      part.layout.wait_for_team();
      if constexpr (Lay::kManyRows) part.share.of_parts.wait_for_turns_before(part.first / rows_);
      for (std::size_t row = 0; part.share.of_tiles.leads() && row < part.rows; ++row) {
        const std::size_t at = row * layer.stride;
        add(patterns.targets.row(part.first + row), layer.outputs + at, layer.sums + at);
      }
      part.share.of_parts.end_turn();
    });
  }

  static void copy_out(const Lay& layout, const LayerBuffers& layer, const float* signals, Matrix& to,
                       std::size_t first) {
    layout.each_row([&](std::size_t row) {
      for (std::size_t j = 0; j < layer.neurons; ++j)
        to.at(first + row, j) = signals[row * layer.stride + j * kNetworks];
    });
  }

  Learning learning_;
  std::size_t batch_;
  std::size_t rows_;  // the patterns that the workspace holds at once
  std::size_t threads_;
  std::size_t parameter_count_;
  std::size_t slots_;
  bool has_momentum_ = false;
  bool penalized_ = false;
  Team team_;
  Space space_;
  std::vector<Space> other_spaces_;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
