#include "core/views/common/headings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/scene/line_breaks.h"
#include "core/scene/typography.h"
#include "core/views/common/patterns.h"

namespace mlpviz {
namespace {

std::string shape_text(const Network& network) {
  const std::vector<std::size_t> widths = network.widths();
  if (widths.size() <= 7) return fmt::to_string(fmt::join(widths, "–"));
  return fmt::format("{}–{}–…–{} ({} layers)", widths[0], widths[1], widths.back(), network.layers.size());
}

std::string activations_text(const Network& network) {
  std::vector<std::string> hidden;
  for (std::size_t layer = 0; layer + 1 < network.layers.size(); ++layer) {
    const std::string name = name_of(network.layers[layer].activation);
    if (!std::ranges::contains(hidden, name)) hidden.push_back(name);
  }
  std::string output = name_of(network.layers.back().activation);
  if (hidden.empty() || hidden == std::vector{output}) return output;
  return fmt::format("{}, {} output", fmt::join(hidden, " and "), output);
}

std::vector<std::string> setup_parts(const Learning& learning, const Dataset& dataset,
                                     const Network& network) {
  std::vector<std::string> parts{shape_text(network) + " " + activations_text(network)};
  if (learning.epochs > 0) {
    if (learning.optimizer != Optimizer::sgd) parts.push_back(name_of(learning.optimizer));
    parts.push_back("η " + figure_text(learning.eta));
    if (learning.schedule != Schedule()) parts.back() += ", " + name_of(learning.schedule.kind) + " schedule";
    if (learning.decay > 0) parts.push_back("decay " + figure_text(learning.decay));
    if (learning.dropout > 0) parts.push_back("dropout " + figure_text(learning.dropout));
    if (has_velocity(learning.optimizer) && learning.momentum != 0)
      parts.push_back("momentum " + figure_text(learning.momentum));
    const bool full = learning.batch >= dataset.train.size() && learning.batch > 1;
    parts.push_back(full                  ? "full batch"
                    : learning.batch == 1 ? "online"
                                          : "batch " + grouped_text(learning.batch));
    if (learning.shuffle && !full) parts.back() += ", shuffled";
  }
  if (!dataset.train.weights.empty()) parts.emplace_back("class weights");
  for (const auto& parameter : dataset.parameters)
    parts.push_back(parameter.first + " " + figure_text(parameter.second, 6));
  return parts;
}

std::vector<std::string> setup_parts(const RecordedRun& run) {
  return setup_parts(run.learning, run.dataset, run.last().network);
}

// Trailing zeros stay, so that the text keeps its width from frame to frame.
std::string error_text(double error) {
  if (error < 1e-4 || error >= 100) return figure_text(error);
  return fmt::format("{:#.3g}", error);
}

std::string figures_text(const RecordedRun& run, const Score& score) {
  const std::size_t patterns = run.dataset.train.size();
  std::vector<std::string> parts{"error " + error_text(score.train.error)};
  if (score.test) {
    parts.push_back(score.test->accuracy ? "test accuracy " + percent_text(*score.test->accuracy)
                                         : "test error " + error_text(score.test->error));
  } else if (score.validation) {
    parts.push_back("validation error " + error_text(score.validation->error));
  } else if (score.train.accuracy) {
    const double right = *score.train.accuracy * static_cast<double>(patterns);
    parts.push_back(patterns <= kFewPatterns ? fmt::format("{:.0f} of {} right", right, patterns)
                                             : "accuracy " + percent_text(*score.train.accuracy));
  }
  return dotted(parts);
}

}  // namespace

std::string setup_text(const Learning& learning, const Dataset& dataset, const Network& network) {
  return dotted(setup_parts(learning, dataset, network));
}

std::string setup_text(std::span<const RecordedRun> runs) {
  std::vector<std::string> shared = setup_parts(runs.front());
  for (const RecordedRun& run : runs.subspan(1)) {
    const std::vector<std::string> parts = setup_parts(run);
    std::erase_if(shared, [&](const std::string& part) { return !std::ranges::contains(parts, part); });
  }
  return dotted(shared);
}

std::string time_text(std::span<const RecordedRun> runs, std::span<const Snapshot> moments) {
  if (runs.front().within_epochs) {
    double epochs = 0;
    for (std::size_t run = 0; run < runs.size(); ++run)
      epochs = std::max(epochs, runs[run].epochs_at(moments[run]));
    // "1.000" would be a thousand to many readers.
    return fmt::format("epoch {:.{}f}", epochs, epochs < 0.1 && runs.front().epochs_in(100) < 1 ? 3 : 2);
  }
  const Snapshot& latest = *std::ranges::max_element(
      moments, {}, [](const Snapshot& moment) { return std::pair(moment.updates, moment.score.epoch); });
  return latest.updates ? "update " + grouped_text(*latest.updates)
                        : "epoch " + grouped_text(latest.score.epoch);
}

std::string score_text(const RecordedRun& run, const Snapshot& moment) {
  const Score& score = moment.score;
  std::vector<std::string> parts{figures_text(run, score)};
  const Outcome& outcome = run.history().outcome;
  if (!run.in_progress() && score.epoch == outcome.last.score.epoch && run.learning.epochs > 0) {
    if (outcome.kept().score.epoch < score.epoch)
      parts.push_back("keeps epoch " + grouped_text(outcome.kept().score.epoch));
    else if (outcome.status != Status::epoch_limit)
      parts.push_back(replaced(name_of(outcome.status), "-", " "));
    else if (run.learning.stop.figure != StopRule::Figure::none)
      parts.emplace_back("not converged");
  } else if (outcome.best && !moment.updates && score.epoch == outcome.best->score.epoch) {
    parts.emplace_back(outcome.keep == Keep::best && !run.in_progress() ? "best epoch, kept" : "best epoch");
  }
  return dotted(parts);
}

std::string race_text(const RecordedRun& run, const Snapshot& moment) {
  const Outcome& outcome = run.history().outcome;
  const Epoch epoch = moment.score.epoch;
  const std::string figures = figures_text(run, moment.score);
  if (epoch == outcome.kept().score.epoch && epoch < outcome.last.score.epoch && !moment.updates)
    return dotted({figures, "kept epoch " + grouped_text(epoch)});
  if (outcome.status != Status::converged || epoch < outcome.last.score.epoch) return score_text(run, moment);
  return dotted({figures, "converged at epoch " + grouped_text(epoch)});
}

}  // namespace mlpviz
