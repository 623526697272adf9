#include "commands/animation/pacing.h"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>

#include "commands/settings/training.h"
#include "core/train/stepper.h"
#include "support/made_up.h"

namespace mlpviz::testing {
namespace {

using Epochs = std::vector<Epoch>;

struct XorRun {
  Settings settings;
  Dataset dataset = xor_dataset();
  Recording recording;
  std::vector<std::string> notes;

  explicit XorRun(Epoch epochs, std::size_t batch = 1) {
    settings.learning.epochs = epochs;
    settings.learning.batch = batch;
    recording = record_run(settings, dataset, [](const Snapshot&) {}, {});
  }

  RecordedRun take() const { return {settings.learning, dataset, recording}; }

  Epochs epochs(const PictureSettings& pictures) {
    notes.clear();
    return frame_epochs(std::vector{take()}, pictures,
                        {.note = [&](std::string_view note) { notes.emplace_back(note); }});
  }
};

TEST_CASE("linear and log spacing take even steps on their scales") {
  XorRun run(1000);
  CHECK(run.epochs({.frames = 5, .spacing = Spacing::linear}) == Epochs{0, 250, 500, 750, 1000});
  CHECK(run.epochs({.frames = 4, .spacing = Spacing::linear}) == Epochs{0, 333, 667, 1000});
  CHECK(run.epochs({.frames = 5, .spacing = Spacing::log}) == Epochs{0, 1, 10, 100, 1000});
  CHECK(run.notes.empty());
}

TEST_CASE("every spacing gives as many different epochs as it can, from the first to the last") {
  CHECK(rc::check([] {
    const auto last = *rc::gen::inRange<Epoch>(0, 300);
    const auto count = *rc::gen::inRange<std::size_t>(1, 320);
    const auto spacing = *rc::gen::element(Spacing::change, Spacing::log, Spacing::linear);
    XorRun run(last);
    const Epochs epochs = run.epochs({.frames = count, .spacing = spacing});
    RC_ASSERT(epochs.size() == std::min(count, last + 1));
    RC_ASSERT(run.notes.size() == (count > last + 1 ? 1U : 0U));
    RC_ASSERT(epochs.front() == (count == 1 ? last : 0));
    RC_ASSERT(epochs.back() == last);
    RC_ASSERT(std::adjacent_find(epochs.begin(), epochs.end(), std::greater_equal()) == epochs.end());
  }));
}

TEST_CASE("change spacing spends its frames on the breakthrough, not on the tail") {
  XorRun run(100'000);
  Replay replay(run.recording, run.dataset, run.settings.learning);
  const auto frames_in_breakthrough = [&](Spacing spacing) {
    const Epochs epochs = run.epochs({.frames = 100, .spacing = spacing});
    return std::count_if(epochs.begin(), epochs.end(), [&](Epoch epoch) {
      const double error = replay.at(epoch).score.train.error;
      return error < 0.12 && error > 0.005;
    });
  };
  CHECK(frames_in_breakthrough(Spacing::linear) <= 2);
  CHECK(frames_in_breakthrough(Spacing::log) <= 15);
  CHECK(frames_in_breakthrough(Spacing::change) >= 40);
}

TEST_CASE("a run that is slow to replay is drawn from its snapshots") {
  const XorRun run(20'000);
  Epochs kept;
  for (const Snapshot& snapshot : run.recording.history.path) kept.push_back(snapshot.score.epoch);
  const auto epochs = [&](std::size_t frames, double affordable, const Monitor& monitor = {}) {
    return frame_epochs(std::vector{run.take()}, {.frames = frames}, monitor, affordable);
  };
  // 17 weights and biases, 4 patterns and 20,000 epochs.
  constexpr double kCost = 1'360'000;
  const Epochs replayed = epochs(30, kCost);
  const Epochs chosen = epochs(30, kCost - 1);
  CHECK(!std::ranges::includes(kept, replayed));
  CHECK(std::ranges::includes(kept, chosen));
  REQUIRE(chosen.size() == 30);
  CHECK(chosen.front() == 0);
  CHECK(chosen.back() == 20'000);
  // The pace is the same but for the gaps between the snapshots.
  for (std::size_t k = 1; k + 1 < chosen.size(); ++k) {
    CHECK(chosen[k] >= replayed[k - 1]);
    CHECK(chosen[k] <= replayed[k + 1]);
  }
  CHECK(epochs(kept.size(), 0) == kept);
  CHECK(epochs(kept.size() + 1, 0).size() == kept.size() + 1);

  const std::stop_source stop;
  stop.request_stop();
  CHECK(epochs(30, 0, {.stop = stop.get_token()}) == kept);
  CHECK(epochs(30, kCost, {.stop = stop.get_token()}) == replayed);
}

TEST_CASE("a network that does not change gets evenly spaced frames") {
  XorRun run(100);
  for (Snapshot& kept : run.recording.history.path) kept.network = run.recording.history.outcome.last.network;
  CHECK(run.epochs({.frames = 5}) == Epochs{0, 25, 50, 75, 100});
}

TEST_CASE("named epochs are sorted, and those past the end become the last with a note") {
  XorRun run(250);
  CHECK(run.epochs({.frame_epochs = {100, 0, kLastEpoch, 100}}) == Epochs{0, 100, 250});
  CHECK(run.notes.empty());
  CHECK(run.epochs({.frame_epochs = {7, 300, 400}}) == Epochs{7, 250});
  CHECK(run.notes.size() == 1);
  CHECK(run.epochs({.frame_every = 100}) == Epochs{0, 100, 200, 250});
  CHECK(run.epochs({.frame_every = 125}) == Epochs{0, 125, 250});
}

TEST_CASE("--frame-every keeps to the limit of frames on a long run") {
  XorRun run(200'000);
  const Epochs epochs = run.epochs({.frame_every = 1});
  CHECK(epochs.size() == 66'668);
  CHECK(epochs[1] == 3);
  CHECK(run.notes.size() == 1);
}

TEST_CASE("a race lasts as long as its longest run") {
  const XorRun brief(40);
  const XorRun long_one(3000);
  const Epochs epochs = frame_epochs(std::vector{brief.take(), long_one.take()}, {.frames = 20}, {});
  CHECK(epochs.size() == 20);
  CHECK(epochs.back() == 3000);
  CHECK(epochs[7] <= 40);  // half of all the change is the brief run's
}

TEST_CASE("single updates lead through the same weights as whole epochs") {
  const XorRun run(5, 3);
  Stepper stepper(run.take());
  CHECK(run.take().updates() == 10);
  CHECK(stepper.at(0).network == run.recording.history.path[0].network);
  CHECK(stepper.at(1).presented == std::vector<std::size_t>{0, 1, 2});
  CHECK(stepper.at(2).presented == std::vector<std::size_t>{3});
  CHECK(stepper.at(3).score.epoch == 1);
  const Snapshot past_the_end = stepper.at(11);
  CHECK(past_the_end.updates == 10);
  CHECK(past_the_end.network == run.recording.history.outcome.last.network);
  CHECK(past_the_end.score.train == run.recording.history.outcome.last.score.train);
}

}  // namespace
}  // namespace mlpviz::testing
