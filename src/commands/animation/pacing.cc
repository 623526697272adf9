#include "commands/animation/pacing.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "commands/animation/change.h"
#include "core/base/numbers.h"

namespace mlpviz {
namespace {

// `ideal(epoch, steps)` says where the next frame belongs if `steps` even steps lead from `epoch` to the end.
// Asking anew after each frame spreads the frames that find no room among the first few epochs over the rest.
std::vector<Epoch> spaced_epochs(Epoch last, std::size_t count,
                                 const std::function<double(double epoch, double steps)>& ideal) {
  if (count == 1) return {last};
  std::vector<Epoch> epochs{0};
  for (std::size_t steps = count - 1; steps > 1; --steps) {
    const double next = ideal(static_cast<double>(epochs.back()), static_cast<double>(steps));
    epochs.push_back(std::clamp(static_cast<Epoch>(std::round(next)), epochs.back() + 1, last - steps + 1));
  }
  epochs.push_back(last);
  return epochs;
}

std::vector<Epoch> log_epochs(Epoch last, std::size_t count) {
  return spaced_epochs(last, count, [&](double epoch, double steps) {
    return epoch == 0 ? 1 : epoch * std::pow(static_cast<double>(last) / epoch, 1 / steps);
  });
}

// On the line through the points (xs, ys), which stays level past its end.
double interpolated(const std::vector<double>& xs, const std::vector<double>& ys, double x) {
  const auto after = static_cast<std::size_t>(std::ranges::upper_bound(xs, x) - xs.begin());
  if (after == xs.size()) return ys.back();
  return std::lerp(ys[after - 1], ys[after], (x - xs[after - 1]) / (xs[after] - xs[after - 1]));
}

std::vector<Epoch> even_in_change(const std::vector<double>& epochs, const std::vector<double>& change,
                                  std::size_t count) {
  return spaced_epochs(static_cast<Epoch>(epochs.back()), count, [&](double epoch, double steps) {
    return interpolated(change, epochs,
                        std::lerp(interpolated(epochs, change, epoch), change.back(), 1 / steps));
  });
}

std::vector<double> kept_epochs(const RecordedRun& run) {
  std::vector<double> epochs;
  for (const Snapshot& kept : run.history().path) epochs.push_back(static_cast<double>(kept.score.epoch));
  return epochs;
}

// The multiplications of its forward passes.
double replay_cost(const RecordedRun& run) {
  const Snapshot& last = run.history().outcome.last;
  return static_cast<double>(last.network.parameter_count() * run.dataset.train.size()) *
         static_cast<double>(last.score.epoch);
}

std::vector<Epoch> kept_epochs_by_change(const RecordedRun& run, std::size_t count) {
  const History& history = run.history();
  std::vector<double> places(history.path.size());
  std::iota(places.begin(), places.end(), 0.0);
  std::vector<Epoch> chosen = even_in_change(places, change_along(history, run.dataset), count);
  for (Epoch& place : chosen) place = history.path[place].score.epoch;
  return chosen;
}

std::vector<Epoch> epochs_by_change(std::span<const RecordedRun> runs, std::size_t count) {
  std::set<double> kept_by_any;
  for (const RecordedRun& run : runs) {
    for (const double epoch : kept_epochs(run)) kept_by_any.insert(epoch);
  }
  const std::vector<double> epochs(kept_by_any.begin(), kept_by_any.end());
  std::vector<double> change(epochs.size());
  for (const RecordedRun& run : runs) {
    const std::vector<double> kept = kept_epochs(run);
    const std::vector<double> own = change_along(run.history(), run.dataset);
    for (std::size_t k = 0; k < epochs.size(); ++k) change[k] += interpolated(kept, own, epochs[k]);
  }
  return even_in_change(epochs, change, count);
}

std::vector<Epoch> named_epochs(const std::vector<Epoch>& named, Epoch last, const Monitor& monitor) {
  if (std::ranges::any_of(named, [&](Epoch epoch) { return epoch > last && epoch != kLastEpoch; })) {
    monitor.note(
        fmt::format("Training ended at epoch {}, which is drawn in place of the later --frame-epochs.",
                    grouped_text(last)));
  }
  std::set<Epoch> epochs;
  for (const Epoch epoch : named) epochs.insert(std::min(epoch, last));
  return {epochs.begin(), epochs.end()};
}

std::vector<Epoch> every_kth_epoch(Epoch gap, Epoch last, const Monitor& monitor) {
  if (const Epoch least_gap = last / kMostFrames + 1; gap < least_gap) {
    gap *= (least_gap + gap - 1) / gap;
    monitor.note(fmt::format("Frames are {} epochs apart, to stay within the limit of {} frames.",
                             grouped_text(gap), grouped_text(kMostFrames)));
  }
  std::vector<Epoch> epochs;
  for (Epoch epoch = 0; epoch < last; epoch += gap) epochs.push_back(epoch);
  epochs.push_back(last);
  return epochs;
}

std::vector<Epoch> spaced_frames(std::span<const RecordedRun> runs, Spacing spacing, Epoch last,
                                 std::size_t count, bool slow_to_replay, const Monitor& monitor) {
  if (count == 0) return {};
  if (count > last + 1) {
    monitor.note(
        fmt::format("Training ended at epoch {}, so there is one frame for each epoch: {} instead of {}.",
                    grouped_text(last), grouped_text(last + 1), grouped_text(count)));
    return linear_epochs(last, last + 1);
  }
  if (spacing == Spacing::linear) return linear_epochs(last, count);
  if (spacing == Spacing::log) return log_epochs(last, count);
  const bool from_snapshots =
      slow_to_replay && runs.size() == 1 && count <= runs.front().history().path.size();
  return from_snapshots ? kept_epochs_by_change(runs.front(), count) : epochs_by_change(runs, count);
}

}  // namespace

std::vector<Epoch> linear_epochs(Epoch last, std::size_t count) {
  if (count == 1) return {last};
  const Epoch steps = count - 1;
  std::vector<Epoch> epochs(count);
  for (Epoch k = 0; k < count; ++k) epochs[k] = last / steps * k + (last % steps * k + steps / 2) / steps;
  return epochs;
}

bool needs_frames_within_epochs(std::span<const RecordedRun> runs, const PictureSettings& pictures) {
  if (!pictures.frame_epochs.empty() || pictures.frame_every) return false;
  const RecordedRun& longest =
      *std::ranges::max_element(runs, {}, [](const RecordedRun& run) { return run.last().score.epoch; });
  const Epoch epochs = longest.last().score.epoch;
  // One frame too many is no reason to train a large network again.
  const Epoch enough = epochs + (replay_cost(longest) > kAffordableReplay && epochs >= 10 ? 2 : 1);
  return pictures.frames > enough && longest.updates() > epochs;
}

std::vector<std::uint64_t> spaced_updates(std::uint64_t last, std::size_t count, Spacing spacing) {
  if (spacing == Spacing::linear) return linear_epochs(last, count);
  if (spacing == Spacing::log) return log_epochs(last, count);
  // The first updates change the most.
  return spaced_epochs(last, count, [&](double update, double steps) {
    return std::pow(std::lerp(std::sqrt(update), std::sqrt(static_cast<double>(last)), 1 / steps), 2);
  });
}

std::vector<Epoch> frame_epochs(std::span<const RecordedRun> runs, const PictureSettings& pictures,
                                const Monitor& monitor, double affordable_replay) {
  const std::vector<Snapshot>& path = runs.front().history().path;
  const bool slow_to_replay = replay_cost(runs.front()) > affordable_replay;
  // Whoever has interrupted a long run does not want to wait for it to be trained again.
  if (monitor.stop.stop_requested() && (slow_to_replay || path.size() <= 2)) {
    const std::vector<double> kept = kept_epochs(runs.front());
    return {kept.begin(), kept.end()};
  }
  Epoch last = 0;
  for (const RecordedRun& run : runs) last = std::max(last, run.history().outcome.last.score.epoch);
  if (!pictures.frame_epochs.empty()) return named_epochs(pictures.frame_epochs, last, monitor);
  const bool returns = std::ranges::any_of(runs, [](const RecordedRun& run) {
    return run.history().outcome.kept().score.epoch < run.last().score.epoch;
  });
  if (!pictures.frame_every && pictures.frames == 0) return {};
  if (!pictures.frame_every && pictures.frames == 2 && returns) return {0, last + 1};
  std::vector<Epoch> epochs =
      pictures.frame_every ? every_kth_epoch(*pictures.frame_every, last, monitor)
                           : spaced_frames(runs, pictures.spacing, last, pictures.frames - (returns ? 1 : 0),
                                           slow_to_replay, monitor);
  if (returns) epochs.push_back(last + 1);
  return epochs;
}

}  // namespace mlpviz
