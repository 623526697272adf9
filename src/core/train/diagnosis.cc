#include "core/train/diagnosis.h"

#include <algorithm>
#include <cmath>

#include "core/train/symptoms.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr Epoch kClosingEpochs = 4;

// The course of a run that ran out of epochs or of patience.
class Trend {
 public:
  explicit Trend(const Outcome& outcome)
      : scores_(up_to_the_end(outcome)),
        last_(outcome.last.score),
        half_(*from(last_.epoch / 2)),
        three_quarters_(*from(last_.epoch - last_.epoch / 4)),
        closing_(from(last_.epoch - std::min(last_.epoch / 2, kClosingEpochs)), scores_.cend()) {}
  Trend(const Trend&) = delete;

  // The error rose by `share` from one closing epoch to the next.
  bool rises_by(double share) const {
    const auto rises = [&](const Score& a, const Score& b) {
      return error_of(b) > (1 + share) * error_of(a);
    };
    return std::ranges::adjacent_find(closing_, rises) != closing_.end();
  }

  bool swings() const {
    return rises_by(0.05) || error_of(last_) > 1.1 * error_of(std::ranges::min(scores_, {}, error_of));
  }

  // Clear of where it was, whatever it does from one epoch to the next.
  bool falls() const {
    if (swings()) return false;
    if (rises_by(0)) return error_of(std::ranges::max(closing_, {}, error_of)) < 0.95 * error_of(half_);
    return last_.epoch < 4 || error_of(last_) < 0.98 * error_of(three_quarters_);
  }

  // Slowly, but ever faster, as at the end of a plateau.
  bool gathers_speed() const {
    const double earlier_fall = 1 - error_of(three_quarters_) / error_of(half_);
    const double later_fall = 1 - error_of(last_) / error_of(three_quarters_);
    return !rises_by(0) && later_fall > 1e-5 && later_fall > 0.9 * earlier_fall;
  }

  bool test_is_falling() const {
    return !swings() && three_quarters_.test && last_.test &&
           last_.test->error < 0.97 * three_quarters_.test->error;
  }

 private:
  static double error_of(const Score& score) { return score.train.error; }

  static std::vector<Score> up_to_the_end(const Outcome& outcome) {
    std::vector<Score> scores = outcome.trend;
    if (scores.back().epoch < outcome.last.score.epoch) scores.push_back(outcome.last.score);
    return scores;
  }

  std::vector<Score>::const_iterator from(Epoch epoch) const {
    return std::ranges::lower_bound(scores_, epoch, {}, &Score::epoch);
  }

  std::vector<Score> scores_;
  Score last_;
  Score half_;
  Score three_quarters_;
  std::span<const Score> closing_;
};

// Worse than copying the nearest pattern, by a tenth of what there is to learn.
bool is_poor(double miss, const Baselines& baselines) {
  const double margin = baselines.is_exact() ? 0 : 0.1 * baselines.constant();
  return baselines.constant() > 0 && miss > margin && miss > baselines.neighbour() + margin;
}

bool is_within_noise(const Snapshot& last, const Baselines& baselines) {
  const double miss = miss_of(last.score.train, baselines.dataset().train.size());
  return miss < 0.75 * baselines.neighbour() &&
         (baselines.is_noisy() || baselines.leaves_only_noise(last.network));
}

bool matches_constant(double miss, double constant) { return constant > 0 && miss > 0.98 * constant; }

// The test patterns were answered better at an earlier epoch, by more than chance would explain.
bool has_passed_its_optimum(const Outcome& outcome, const Baselines& baselines) {
  const std::optional<Metrics>& last = outcome.last.score.test;
  if (!last) return false;
  const Metrics best = test_optimum(outcome).test.value();
  const std::size_t patterns = baselines.dataset().test.size();
  const double least = miss_of(best, patterns);
  const double miss = miss_of(*last, patterns);
  const double standard_error =
      std::sqrt((best.accuracy ? miss : 2 * least * least) / static_cast<double>(patterns));
  const double constant = baselines.test_constant();
  return last->error > 1.2 * best.error && !matches_constant(least, constant) &&
         (matches_constant(miss, constant) || miss - least > std::max(2 * standard_error, 0.05 * constant));
}

// It knows its training patterns far better than others, on which it fails or has become much worse.
bool has_memorized(const Outcome& outcome, const Baselines& baselines) {
  const Score& last = outcome.last.score;
  if (!last.test || !baselines.dataset().train.weights.empty()) return false;
  const double constant = baselines.test_constant();
  const double miss = miss_of(*last.test, baselines.dataset().test.size());
  const double gap = miss - miss_of(last.train, baselines.dataset().train.size());
  if (matches_constant(miss, constant)) return gap > 0.75 * miss;
  return constant > 0 && gap > 0.25 * constant && last.test->error > 2 * test_optimum(outcome).test->error;
}

bool has_blown_up(const Outcome& outcome) {
  return outcome.status == Status::diverged ||
         outcome.last.score.train.error > std::max(1.0, 10 * outcome.trend.front().train.error);
}

// The best line is poor; or the run has come as far as that line, and curves would go further.
bool no_line_will_do(double miss, const Baselines& baselines) {
  const double line = baselines.line();
  return is_poor(line, baselines) ||
         (miss < 1.1 * line && line > baselines.neighbour() + 0.01 * baselines.constant());
}

// For a run that has not learned its training patterns.
Cause cause_of_underfitting(const Outcome& outcome, const Baselines& baselines, const Learning& learning) {
  if (has_blown_up(outcome)) return {baselines.unscaled_column() ? Finding::unscaled : Finding::diverging};
  const Network& network = outcome.last.network;
  const Metrics& metrics = outcome.last.score.train;
  const double miss = miss_of(metrics, baselines.dataset().train.size());
  if (is_linear(network, baselines.dataset().coding.task) && no_line_will_do(miss, baselines))
    return {Finding::too_few_neurons};
  // A strong penalty has every later symptom: it makes neurons alike or dead, and the error rise and swing.
  const bool strong_penalty = learning.decay + 10 * learning.l1 > 0.015;
  if (const auto layer = layer_of_clones(network); layer && !strong_penalty) return {Finding::alike, *layer};

  const Trend trend(outcome);
  const bool falls = trend.falls();
  if (baselines.unscaled_column() && (!falls || is_poor(miss, baselines))) return {Finding::unscaled};
  if (falls && !has_layer(network, Activation::relu)) return {Finding::improving};
  if (!falls && strong_penalty) return {Finding::too_much_decay};

  const Patterns& sample = baselines.sample();
  const std::vector<Signals> signals = signals_of(network, sample.inputs);
  const bool held_back = penalty_holds_back(network, learning, metrics.error);
  if (const auto layer = dead_layer(network, signals, falls ? 1 : 0.5))
    return held_back ? Cause{Finding::too_much_decay} : Cause{Finding::dead, *layer};
  if (falls) return {Finding::improving};
  if (trend.swings()) return {Finding::oscillating};
  if (held_back) return {Finding::too_much_decay};
  if (const auto layer = saturated_layer(network, signals, sample.targets))
    return {Finding::saturated, *layer};
  // How far a slope of 1 could have carried a weight.
  const auto updates = learning.epochs * updates_per_epoch(learning, baselines.dataset().train.size());
  const double reach = learning.eta * static_cast<double>(updates);
  // Only steps that are too long can keep a regression far above the error of the mean.
  if (!metrics.accuracy && reach > 100 && baselines.constant() > 0 && miss > 1.1 * baselines.constant())
    return {Finding::oscillating};
  if (trend.gathers_speed()) return {Finding::improving};
  if (!answers_all_alike(signals.back().outputs, sample.targets)) return {Finding::stuck};
  if (baselines.neighbour() > baselines.constant()) return {Finding::no_signal};
  // A first plateau is a slow start, until the penalty has had time to act, or the steps to carry far.
  if (reach * (learning.decay + learning.l1) > 1) return {Finding::too_much_decay};
  return {reach > 10'000 ? Finding::stuck : Finding::improving};
}

// Whatever the later epochs overfitted has been given up.
std::optional<Cause> cause_at_best_epoch(const Outcome& outcome, const Baselines& baselines,
                                         const Learning& learning) {
  const Shortfall shortfall = shortfall_of(outcome.kept().score, baselines);
  if (shortfall == Shortfall::none) return std::nullopt;
  constexpr Epoch kUpdatesThatShowProgress = 100;
  const Dataset& dataset = baselines.dataset();
  const bool stopped_early = outcome.status == Status::stopped_early;
  const bool hasty = stopped_early && learning.patience * updates_per_epoch(learning, dataset.train.size()) <
                                          kUpdatesThatShowProgress;
  if (!hasty && !dataset.truth_table && baselines.neighbour() > baselines.constant())
    return Cause{Finding::no_signal};
  if (shortfall_of(outcome.last.score, baselines) == Shortfall::none) return Cause{Finding::kept_too_early};
  if (shortfall == Shortfall::test_constant)
    return Cause{stopped_early ? Finding::kept_too_early : Finding::no_signal};
  const Cause cause = cause_of_underfitting(outcome, baselines, learning);
  const bool needs_time = cause.finding == Finding::improving || cause.finding == Finding::stuck;
  return stopped_early && needs_time ? Cause{Finding::kept_too_early} : cause;
}

}  // namespace

std::vector<Epoch> trend_epochs(const Learning& learning) {
  const Epoch last = learning.epochs;
  std::vector<Epoch> epochs{0, last / 2, last - last / 4};
  for (Epoch back = 0; back <= std::min(last / 2, kClosingEpochs); ++back) epochs.push_back(last - back);
  // A sweep pauses at these anyway, for its curves.
  for (Epoch decade = 1; decade < last; decade *= 10) {
    for (const Epoch epoch : {decade, 2 * decade, 5 * decade}) epochs.push_back(std::min(epoch, last));
  }
  std::ranges::sort(epochs);
  epochs.erase(std::unique(epochs.begin(), epochs.end()), epochs.end());
  return epochs;
}

Shortfall shortfall_of(const Score& score, const Baselines& baselines) {
  const Dataset& dataset = baselines.dataset();
  if (!dataset.train.weights.empty()) return Shortfall::none;  // the baselines count all patterns alike
  const double miss = miss_of(score.train, dataset.train.size());
  if (matches_constant(miss, baselines.constant())) return Shortfall::constant;
  // An autoencoder's narrow layer is meant to lose something.
  if (!dataset.coding.autoencodes && is_poor(miss, baselines)) return Shortfall::neighbour;
  if (score.test && matches_constant(miss_of(*score.test, dataset.test.size()), baselines.test_constant()))
    return Shortfall::test_constant;
  return Shortfall::none;
}

const Score& test_optimum(const Outcome& outcome) {
  const Score* best = &outcome.last.score;
  for (const Score& score : outcome.trend) {
    if (score.epoch > 0 && score.test && score.test->error < best->test->error) best = &score;
  }
  return *best;
}

std::optional<Cause> diagnose(const Outcome& outcome, const Baselines& baselines, const Learning& learning) {
  const Score& last = outcome.last.score;
  if (outcome.status == Status::diverged) return cause_of_underfitting(outcome, baselines, learning);
  if (outcome.status == Status::interrupted || last.epoch == 0) return std::nullopt;
  if (outcome.status == Status::stopped_early || outcome.kept().score.epoch < last.epoch) {
    if (outcome.keep == Keep::best) return cause_at_best_epoch(outcome, baselines, learning);
    if (shortfall_of(last, baselines) == Shortfall::none) return std::nullopt;
  }
  const bool converged = outcome.status == Status::converged;
  if (converged && !last.test) return std::nullopt;

  const Shortfall shortfall = shortfall_of(last, baselines);
  const bool underfits = shortfall == Shortfall::constant || shortfall == Shortfall::neighbour;
  const bool past_optimum = has_passed_its_optimum(outcome, baselines);
  if ((past_optimum && last.train.error < test_optimum(outcome).train.error) ||
      has_memorized(outcome, baselines))
    return Cause{Finding::overfitting};
  if (converged)
    return shortfall == Shortfall::test_constant ? std::optional(Cause{Finding::no_signal}) : std::nullopt;
  if (underfits || past_optimum || has_blown_up(outcome))
    return cause_of_underfitting(outcome, baselines, learning);
  if (shortfall == Shortfall::none && learning.stop.figure == StopRule::Figure::none) return std::nullopt;

  const Trend trend(outcome);
  if (last.test && !trend.test_is_falling()) {
    if (shortfall == Shortfall::none && is_within_noise(outcome.last, baselines))
      return Cause{Finding::noise_floor};
    if (shortfall == Shortfall::test_constant && !trend.swings()) return Cause{Finding::no_signal};
  }
  return cause_of_underfitting(outcome, baselines, learning);
}

}  // namespace mlpviz
