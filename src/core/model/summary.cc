#include "core/model/summary.h"

#include <cmath>
#include <map>

namespace mlpviz {

Fit fit_of(const Matrix& outputs, const Matrix& targets, const Coding& coding) {
  const auto count = static_cast<double>(targets.rows);
  double user_squares = 0;
  double r2_sum = 0;
  double varying_targets = 0;
  for (std::size_t column = 0; column < targets.columns; ++column) {
    double sum = 0;
    for (std::size_t row = 0; row < targets.rows; ++row) sum += targets.at(row, column);
    double residual = 0;
    double variation = 0;
    for (std::size_t row = 0; row < targets.rows; ++row) {
      const double target = targets.at(row, column);
      const double miss = target - outputs.at(row, column);
      residual += miss * miss;
      variation += (target - sum / count) * (target - sum / count);
    }
    const double spread = coding.targets[column].scaling.spread;
    user_squares += residual * spread * spread;
    if (variation == 0) continue;
    const double weight = coding.autoencodes ? variation : 1;
    r2_sum += weight * (1 - residual / variation);
    varying_targets += weight;
  }
  return {varying_targets > 0 ? std::optional(r2_sum / varying_targets) : std::nullopt,
          std::sqrt(user_squares / static_cast<double>(targets.values.size()))};
}

double largest_class_share(const Matrix& targets) {
  const auto earlier = [](std::span<const float> a, std::span<const float> b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
  };
  std::map<std::span<const float>, std::size_t, decltype(earlier)> counts(earlier);
  std::size_t most = 0;
  for (std::size_t row = 0; row < targets.rows; ++row) most = std::max(most, ++counts[targets.row(row)]);
  return static_cast<double>(most) / static_cast<double>(targets.rows);
}

std::optional<double> PartSummary::balanced_accuracy() const {
  double shares = 0;
  double classes = 0;
  for (const Recall& recall : recalls) {
    if (recall.patterns == 0) continue;
    shares += static_cast<double>(recall.found) / static_cast<double>(recall.patterns);
    ++classes;
  }
  return classes > 0 ? std::optional(shares / classes) : std::nullopt;
}

PartSummary summarize_part(const Matrix& outputs, const Patterns& patterns, const Coding& coding) {
  if (patterns.size() == 0) return {};
  if (coding.task == Task::regress)
    return {patterns.size(), fit_of(outputs, patterns.targets, coding), std::nullopt};
  std::vector<Recall> recalls(coding.classes.size());
  for (std::size_t k = 0; !recalls.empty() && k < patterns.size(); ++k) {
    const std::size_t own = class_of(coding, patterns.targets.row(k));
    ++recalls[own].patterns;
    if (class_of(coding, outputs.row(k)) == own) ++recalls[own].found;
  }
  const double largest =
      recalls.empty() ? largest_class_share(patterns.targets)
                      : static_cast<double>(std::ranges::max(recalls, {}, &Recall::patterns).patterns) /
                            static_cast<double>(patterns.size());
  return {patterns.size(), std::nullopt, largest, std::move(recalls)};
}

RunSummary summary_of(const Outcome& outcome) {
  RunSummary summary;
  summary.status = outcome.status;
  summary.epochs = outcome.last.score.epoch;
  if (outcome.best) summary.best_epoch = outcome.best->score.epoch;
  if (outcome.best) summary.last_error = outcome.last.score.train.error;
  summary.score = outcome.kept().score;
  summary.layers = outcome.last.network.widths();
  return summary;
}

Figures figures_of(const Score& score) {
  const auto error = [](const std::optional<Metrics>& part) {
    return part ? std::optional(part->error) : std::nullopt;
  };
  const auto accuracy = [](const std::optional<Metrics>& part) {
    return part ? part->accuracy : std::nullopt;
  };
  return {{"error", score.train.error},
          {"sse", score.train.sse},
          {"max_error", score.train.max_error},
          {"accuracy", score.train.accuracy},
          {"validation_error", error(score.validation)},
          {"validation_accuracy", accuracy(score.validation)},
          {"test_error", error(score.test)},
          {"test_accuracy", accuracy(score.test)}};
}

Figures figures_of(const RunSummary& summary) {
  Figures figures = figures_of(summary.score);
  figures.insert(figures.begin(), {{"epochs", static_cast<double>(summary.epochs)},
                                   {"best_epoch", std::optional<double>(summary.best_epoch)}});
  figures.push_back({"last_error", summary.last_error});
  for (const PartSummary* part : {&summary.train, &summary.validation, &summary.test}) {
    const std::string_view prefix = part == &summary.train  ? ""
                                    : part == &summary.test ? "test_"
                                                            : "validation_";
    const auto add = [&](std::string_view name, std::optional<double> value) {
      const bool applies = part->patterns > 0 && value && std::isfinite(*value);
      figures.push_back({std::string(prefix).append(name), applies ? value : std::nullopt});
    };
    add("r2", part->fit ? part->fit->r2 : std::nullopt);
    add("rmse", part->fit ? std::optional(part->fit->rmse) : std::nullopt);
    add("balanced_accuracy", part->balanced_accuracy());
    add("largest_class", part->largest_class);
    add("patterns", static_cast<double>(part->patterns));
  }
  return figures;
}

}  // namespace mlpviz
