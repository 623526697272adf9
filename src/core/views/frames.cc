#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/model/checks.h"
#include "core/model/limits.h"
#include "core/model/picture_checks.h"
#include "core/train/stepper.h"
#include "core/views/frame_composer.h"
#include "core/views/option_checks.h"
#include "mlpviz/draw.h"

namespace mlpviz {
namespace {

void check_can_draw(const Dataset& dataset) {
  if (!dataset.coding.features.empty() && !dataset.network_inputs)
    refuse("a dataset with features needs its network_inputs to be drawn");
  const auto check_part = [](const Patterns& patterns, const std::vector<std::size_t>& rows,
                             std::string_view part) {
    with_context(part, [&] { check_finite(patterns); });
    if (!rows.empty() && rows.size() != patterns.size())
      refuse("{}_rows numbers {} rows for {} patterns; it may be empty", part, rows.size(), patterns.size());
  };
  check_part(dataset.train, dataset.train_rows, "train");
  check_part(dataset.validation, dataset.validation_rows, "validation");
  check_part(dataset.test, dataset.test_rows, "test");
}

void check_can_draw(const Recording& recording) {
  if (!recording.whole) refuse("a trainer that keeps no history cannot be drawn");
  const Snapshot& last = recording.history.outcome.last;
  if (!if_finite(last.score.train))
    refuse("the last step has made the outputs overflow, so they cannot be drawn");
}

void check_can_draw(const PictureOptions& options, const Dataset& dataset) {
  check_picture_size({options.width, options.height});
  if (options.title.size() > kMostTitleBytes)
    refuse("the limit for a title is {} bytes", grouped_text(kMostTitleBytes));
  if (options.layer == 0) refuse("the layers count from 1");
  const std::size_t patterns = std::max(dataset.train.size(), dataset.test.size());
  if (options.sample.pattern >= patterns)
    refuse("there is no pattern {} among {}, which count from 0", options.sample.pattern, patterns);
}

// A small run that is taken step by step shows its error after each. That trains and scores it once more.
bool has_few_steps(const RecordedRun& run) {
  return run.last().updates && run.updates() <= 200 &&
         run.dataset.train.size() * run.last().network.parameter_count() <= 100'000;
}

}  // namespace

struct Frames::State {
  std::shared_ptr<const Dataset> dataset;
  Learning learning;
  Recording recording;
  const TextMeasure* measure;
  Replay replay{recording, *dataset, learning};
  std::optional<FrameComposer> composer = {};
  std::size_t drawn = 0;
};

Frames::Frames(const Trainer& trainer, const PictureOptions& options, const TextMeasure& measure)
    : state_(new State{trainer.dataset(), trainer.learning(), recording_of(trainer), &measure}) {
  State& state = *state_;
  check_can_draw(*state.dataset);
  check_can_draw(state.recording);
  check_can_draw(options, *state.dataset);
  PictureOptions checked = options;
  const Subject subject{state.learning, *state.dataset, state.recording.history.outcome.last.network,
                        options.layer};
  if (const auto faults = take_faulty_options(checked, subject); !faults.empty())
    refuse("{}: {}", faults.front().option, faults.front().reason);
  RecordedRun run{state.learning, *state.dataset, state.recording};
  if (has_few_steps(run)) run.first_updates = first_updates(run, run.updates() + 1);
  state.composer.emplace(std::vector{std::move(run)}, options, measure);
}

Frames::Frames(Frames&&) noexcept = default;
Frames& Frames::operator=(Frames&&) noexcept = default;
Frames::~Frames() = default;

Picture Frames::at(Epoch epoch) {
  if (!state_) refuse("these frames have been moved away");
  const Snapshot& last = state_->recording.history.outcome.last;
  if (epoch > last.score.epoch && epoch != kLastEpoch)
    refuse("the run has come to epoch {}, not to {}", grouped_text(last.score.epoch), grouped_text(epoch));
  const Snapshot moment = epoch == kLastEpoch ? last : state_->replay.at(epoch);
  return state_->composer->draw(state_->drawn++, {&moment, 1}, *state_->measure);
}

Picture draw(const Trainer& trainer, const PictureOptions& options, const TextMeasure& measure) {
  return Frames(trainer, options, measure).at(kLastEpoch);
}

}  // namespace mlpviz
