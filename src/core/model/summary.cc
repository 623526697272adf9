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
    r2_sum += 1 - residual / variation;
    ++varying_targets;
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

Figures figures_of(const Score& score) {
  const std::optional<Metrics>& test = score.test;
  return {{"error", score.train.error},
          {"sse", score.train.sse},
          {"max_error", score.train.max_error},
          {"accuracy", score.train.accuracy},
          {"test_error", test ? std::optional(test->error) : std::nullopt},
          {"test_accuracy", test ? test->accuracy : std::nullopt}};
}

Figures figures_of(const RunSummary& summary) {
  Figures figures = figures_of(summary.score);
  figures.insert(figures.begin(), {"epochs", static_cast<double>(summary.score.epoch)});
  for (const PartSummary* part : {&summary.train, &summary.test}) {
    const auto add = [&](const std::string& name, std::optional<double> value) {
      const bool applies = part->patterns > 0 && value && std::isfinite(*value);
      figures.push_back({part == &summary.test ? "test_" + name : name, applies ? value : std::nullopt});
    };
    add("r2", part->fit ? part->fit->r2 : std::nullopt);
    add("rmse", part->fit ? std::optional(part->fit->rmse) : std::nullopt);
    add("largest_class", part->largest_class);
    add("patterns", static_cast<double>(part->patterns));
  }
  return figures;
}

}  // namespace mlpviz
