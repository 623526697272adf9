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
    space_.load(lane, state, learning, slots_);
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
    share_out(batch_, order.size(), [&](const Worker& worker) {
      for (std::size_t first = 0, update = updates + 1; first < order.size(); first += batch_, ++update) {
        learn_batch(patterns, order.subspan(first, std::min(batch_, order.size() - first)), update, worker);
      }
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
    each_part(inputs, nullptr,
              [&](const Lay& layout, std::size_t first, std::size_t /*rows*/, const Worker&) {
                copy_out(layout, last(), last().outputs, result, first);
              });
    return result;
  }

  std::vector<Signals> signals(const Matrix& inputs, const Patterns* for_deltas) override {
    const Matrix* const targets = for_deltas != nullptr ? &for_deltas->targets : nullptr;
    const std::span<const LayerBuffers> layers = std::span(space_.layers).subspan(1);
    std::vector<Signals> found;
    for (const LayerBuffers& layer : layers) {
      const Matrix zeros = Matrix::zeros(inputs.rows, layer.neurons);
      found.push_back({zeros, zeros, targets ? zeros : Matrix()});
    }
    each_part(inputs, targets,
              [&](const Lay& layout, std::size_t first, std::size_t /*rows*/, const Worker&) {
                const auto copy_layers = [&](float* LayerBuffers::* from, Matrix Signals::* to) {
                  for (std::size_t l = 0; l < layers.size(); ++l)
                    copy_out(layout, layers[l], layers[l].*from, found[l].*to, first);
                };
                copy_layers(&LayerBuffers::sums, &Signals::sums);
                copy_layers(&LayerBuffers::outputs, &Signals::outputs);
                if (targets == nullptr) return;
                const bool weighted =
                    present_weights(layout, *for_deltas, [=](std::size_t row) { return first + row; });
                propagate_backward(layout, space_, {learning_.loss, weighted},
                                   [](const LayerBuffers&, const LayerBuffers&) {});
                copy_layers(&LayerBuffers::deltas, &Signals::deltas);
              });
    return found;
  }

 private:
  using V = typename Lay::V;
  static constexpr std::size_t kNetworks = Lay::kNetworks;

  const LayerBuffers& last() const { return space_.layers.back(); }
  bool has_dropout() const { return learning_.dropout > 0; }

  // Threads pay only if each pass has tens of microseconds of work for each, and all passes a millisecond.
  template <class Work>
  void share_out(std::size_t rows_a_pass, std::size_t rows_in_all, Work work) const {
    if constexpr (Lay::kManyRows) {
      const std::size_t pass_work =
          parameter_count_ * (std::min(rows_a_pass, rows_) + 4) / space_.layers.size();
      const std::size_t threads = std::min(threads_, pass_work / 30'000);
      if (threads > 1 && parameter_count_ * rows_in_all > 10'000'000) {
        return run_team(threads, [&](const Worker& worker) {
          const FlushDenormals flush;
          work(worker);
        });
      }
    }
    work(Worker());
  }

  template <class PatternOfRow>
  void present(const Lay& layout, const Matrix& inputs, const Matrix* targets,
               PatternOfRow pattern_of) const {
    const LayerBuffers& first = space_.layers.front();
    layout.each_row([&](std::size_t row) {
      space_.present(inputs, pattern_of(row), first.outputs + row * first.stride);
      if (targets) space_.present(*targets, pattern_of(row), space_.targets + row * last().stride);
    });
    layout.wait_for_team();
  }

  // Says whether the patterns have any.
  template <class PatternOfRow>
  bool present_weights(const Lay& layout, const Patterns& patterns, PatternOfRow pattern_of) const {
    if (patterns.weights.empty()) return false;
    layout.each_row(
        [&](std::size_t row) { space_.pattern_weights[row] = patterns.weights[pattern_of(row)]; });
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
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
      if (turn + kLookAhead < order.size()) prefetch(patterns, order[turn + kLookAhead]);
      const PatternIndex pattern = order[turn];
      present(layout, patterns.inputs, &patterns.targets, [=](std::size_t /*row*/) { return pattern; });
      propagate_forward(layout, space_);
      propagate_backward(
          layout, space_, {learning_.loss},
          updating_weights(layout, space_, {.freeze_biases = learning_.freeze_biases}, Sgd<V>()));
    }
  }

  HWY_NOINLINE MLPVIZ_FLATTEN void forward(const Lay& layout, const PassPlace* dropout = nullptr) const {
    propagate_forward(layout, space_, dropout);
  }

  // A batch that outgrows the workspace comes in parts.
  MLPVIZ_FLATTEN void learn_batch(const Patterns& patterns, std::span<const PatternIndex> batch,
                                  std::uint64_t update, const Worker& worker) const {
    for (std::size_t first = 0; first < batch.size(); first += rows_) {
      const Lay layout(std::min(rows_, batch.size() - first), worker);
      const auto pattern_of = [&](std::size_t row) { return batch[first + row]; };
      present(layout, patterns.inputs, &patterns.targets, pattern_of);
      const DeltaRule deltas{learning_.loss, present_weights(layout, patterns, pattern_of), has_dropout()};
      const PassPlace place{update, first};
      forward(layout, has_dropout() ? &place : nullptr);
      const std::size_t carry = first == 0 ? 0 : space_.carry();
      if (first + rows_ < batch.size()) {
        propagate_backward(layout, space_, deltas, carrying_descents(layout, space_, carry));
      } else {
        with_rule<V>(learning_.optimizer, has_momentum_, update, [&](auto rule) {
          const Update settings{carry, batch.size(), penalized_, learning_.freeze_biases};
          propagate_backward(layout, space_, deltas, updating_weights(layout, space_, settings, rule));
        });
      }
    }
  }

  // Propagates all the patterns forward, as many at a time as fit, and has every worker visit each part.
  template <class Visit>
  void each_part(const Matrix& inputs, const Matrix* targets, Visit visit) const {
    share_out(rows_, inputs.rows, [&](const Worker& worker) {
      for (std::size_t first = 0; first < inputs.rows; first += rows_) {
        const std::size_t rows = std::min(rows_, inputs.rows - first);
        const Lay layout(rows, worker);
        present(layout, inputs, targets, [=](std::size_t row) { return first + row; });
        forward(layout);
        visit(layout, first, rows, worker);
      }
    });
  }

  // Calls `add(targets, outputs, cross_entropies)` for each pattern in order.
  template <class Add>
  void judge(const Patterns& patterns, Add add) const {
    const bool cross_entropy = learning_.loss == Loss::cross_entropy;
    each_part(patterns.inputs, cross_entropy ? &patterns.targets : nullptr,
              [&](const Lay& layout, std::size_t first, std::size_t rows, const Worker& worker) {
                if (cross_entropy) {
                  layout.each_group(last(), [&](const auto& group, std::size_t /*chain*/) {
                    sums_to_cross_entropy(group, last(), space_.targets);
                  });
                }
                layout.wait_for_team();
                for (std::size_t row = 0; worker.leads() && row < rows; ++row) {
                  const std::size_t at = row * last().stride;
                  add(patterns.targets.row(first + row), last().outputs + at, last().sums + at);
                }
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
  Workspace<Lay> space_;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
