#include "commands/train/results.h"

#include "commands/train/advice.h"

namespace mlpviz {
namespace {

PartSummary summarize_part(const Matrix& outputs, const Patterns& patterns, const Coding& coding) {
  if (patterns.size() == 0) return {};
  if (coding.task == Task::classify)
    return {patterns.size(), std::nullopt, largest_class_share(patterns.targets)};
  return {patterns.size(), fit_of(outputs, patterns.targets, coding), std::nullopt};
}

}  // namespace

RunSummary summarize(const Outcome& outcome, const Outputs& outputs, const Settings& settings,
                     const Dataset& dataset) {
  const Network& network = outcome.last.network;
  return {outcome.status,
          outcome.last.score,
          summarize_part(outputs.train, dataset.train, dataset.coding),
          summarize_part(outputs.test, dataset.test, dataset.coding),
          network.widths(),
          settings.network.seed,
          diagnosis_with_advice(outcome, dataset, settings)};
}

Figures expectable_figures(const RunSummary& summary) {
  Figures figures = figures_of(summary);
  figures.push_back({"seed", static_cast<double>(summary.seed)});
  figures.push_back({"converged", summary.status == Status::converged ? 1.0 : 0.0});
  return figures;
}

}  // namespace mlpviz
