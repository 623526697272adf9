#include "commands/playground/session.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>

#include "commands/playground/hand_weights.h"
#include "commands/report/terminal_text.h"
#include "commands/settings/training.h"
#include "core/base/numbers.h"
#include "core/model/limits.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

// Moves the changes that pass the test into a list of their own.
Options taken_from(Options& changes, const auto& test) {
  Options taken;
  std::ranges::copy_if(changes, std::back_inserter(taken), test);
  std::erase_if(changes, test);
  return taken;
}

bool names_a_look(const Option& change) {
  const auto found = std::ranges::find(all_settings(), change.name, &Setting::flag);
  return found != all_settings().end() && is_a_look(*found);
}

HandPoints take_points(Options& changes, HandPoints points) {
  for (const std::string& text : take_repeated_option(changes, "point")) {
    if (text == "none")
      points.rows.clear();
    else
      points.rows.push_back(point_in(text));
  }
  if (const auto alone = take_option(changes, "only-points"))
    points.alone = with_context("only-points", [&] { return switch_in(*alone); });
  return points;
}

Options changes_of_points(const HandPoints& from, const HandPoints& to) {
  Options changes;
  const bool extends = std::ranges::mismatch(from.rows, to.rows).in1 == from.rows.end();
  if (!extends) changes.push_back({"point", "none"});
  for (std::size_t k = extends ? from.rows.size() : 0; k < to.rows.size(); ++k)
    changes.push_back({"point", fmt::to_string(fmt::join(to.rows[k], ","))});
  if (from.alone != to.alone) changes.push_back({"only-points", to.alone ? "true" : "false"});
  return changes;
}

bool trains_alike(const Setup& a, const Setup& b) {
  return a.start == b.start && a.settings.learning == b.settings.learning &&
         a.dataset->coding == b.dataset->coding && a.dataset->parameters == b.dataset->parameters;
}

// Without those of the changed flags that only say what the problem does.
Setup without_needless(Setup setup, const Offer& offer, const Options& changes) {
  for (const Option& change : changes) {
    Options fewer = setup.flags;
    if (std::ranges::contains(offer.open_flags, change) || std::erase(fewer, change) == 0) continue;
    try {
      if (Setup plain = set_up(offer, fewer, setup.points); trains_alike(plain, setup))
        setup = std::move(plain);
    } catch (const InputError&) {  // then the flag is needed
    }
  }
  return setup;
}

bool starts_again(const Option& change) {
  return change.name != "activation" && setting_for_flag(change.name, kTrain).group != Group::learning;
}

Options flags_in_effect(const Setup& setup) {
  Options flags = settings_as_flags(setup.settings, *setup.dataset, Group::network);
  flags.append_range(settings_as_flags(setup.settings, *setup.dataset, Group::learning));
  return flags;
}

Epoch epoch_in(const Option& option) {
  return with_context(option.name, [&] { return count_in(option.value, 0, kMostEpochs); });
}

}  // namespace

Session::Session(const Catalogue& catalogue) : catalogue_(catalogue) { open({}); }

void Session::open(const Options& address) {
  looks_.clear();
  begin(catalogue_.front(), set_up(catalogue_.front(), catalogue_.front().open_flags, {}));
  Options rest = address;
  if (const auto problem = take_option(rest, "problem")) change({{"problem", *problem}});
  change_looks(taken_from(rest, names_a_look));
  std::deque<Pending> stages(1);
  Epoch last = 0;
  for (const Option& option : rest) {
    if (option.name == "epoch") {
      last = epoch_in(option);
    } else if (option.name != "at") {
      stages.back().changes.push_back(option);
    } else if (const Epoch at = epoch_in(option); at > stages.back().at) {
      stages.push_back({at});
    } else {
      refuse("at: the epochs must rise");
    }
  }
  change_run(stages.front().changes);
  stages.pop_front();
  if (last > 0) stages.push_back({last});
  pending_ = std::move(stages);
}

void Session::catch_up(double seconds) {
  if (pending_.empty()) return;
  std::deque<Pending> rest = std::exchange(pending_, {});  // a refusal ends the work
  train_to(rest.front().at, seconds, true);
  if (epoch_ == rest.front().at) {
    if (!rest.front().changes.empty()) change_run(rest.front().changes);
    rest.pop_front();
  }
  if (!has_ended() || timeline_->status() != Status::diverged) pending_ = std::move(rest);
}

const Session::Stage& Session::stage_at(Epoch epoch) const {
  return std::ranges::upper_bound(stages_, epoch, {}, &Stage::at)[-1];
}

void Session::begin(const Offer& offer, Setup setup, const Options& weights) {
  timeline_ = Timeline({{with_weights(setup.start, weights)}, setup.settings.learning, setup.dataset});
  offer_ = &offer;
  stages_ = {{0, std::move(setup), weights}};
  pending_.clear();
  epoch_ = 0;
  ++version_;
}

void Session::carry_on(Setup setup, const Options& weights) {
  Stage next = stage().at == epoch_ ? stage() : Stage{epoch_, {}, {}, timeline_->from(epoch_).start};
  next.setup = std::move(setup);
  next.weights = changed(next.weights, weights);
  const Setup& before = stage_at(epoch_ - 1).setup;
  const Learning& learning = next.setup.settings.learning;

  RunState start{
      with_weights(next.setup.start.with_parameters(next.arrival.network.parameters()), next.weights),
      {},
      epoch_};
  if (learning.optimizer == before.settings.learning.optimizer &&
      memory_slots(learning) == memory_slots(before.settings.learning))
    start.memory = next.arrival.memory;
  timeline_->change({std::move(start), learning, next.setup.dataset});

  const bool differs =
      !next.weights.empty() || next.setup.flags != before.flags || next.setup.points != before.points;
  std::erase_if(stages_, [&](const Stage& later) { return later.at >= epoch_; });
  if (differs) stages_.push_back(std::move(next));
  ++version_;
}

std::string Session::change(const Options& changes) {
  Options rest = changes;
  if (const auto name = take_option(rest, "problem")) {
    Names names;
    for (const Offer& offer : catalogue_) names.push_back(lowercase(offer.name));
    const Offer& offer = catalogue_[with_context("problem", [&] { return index_of_name(*name, names); })];
    begin(offer, set_up(offer, offer.open_flags, {}));
    std::erase_if(looks_, [](const Option& look) {
      return look.name != "theme" && look.name != "notation" && look.name != "text-scale";
    });
  }
  const Options looks = taken_from(rest, names_a_look);
  if (!looks.empty()) change_looks(looks);
  if (rest.empty()) return "";
  const Options before = flags_in_effect(setup());
  const bool names_a_length = std::ranges::contains(rest, "schedule", &Option::name) ||
                              std::ranges::contains(rest, "epochs", &Option::name);
  change_run(rest);
  if (has_spent_its_rate() && !names_a_length)
    change_run({{"schedule", "constant"}});  // or the change could not be learned
  Names others;
  for (const Option& flag : flags_in_effect(setup())) {
    const bool differs =
        std::ranges::contains(before, flag.name, &Option::name) && !std::ranges::contains(before, flag);
    if (differs && !std::ranges::contains(rest, flag.name, &Option::name))
      others.push_back(flag.name + " is now " + flag.value);
  }
  return others.empty() ? "" : fmt::format("With this change, {}.", listed(others, "and"));
}

bool Session::has_spent_its_rate() const { return eta_share(setup().settings.learning, epoch_) < 0.01; }

void Session::change_looks(const Options& changes) {
  Options looks = changed(looks_, changes);
  const PictureOptions pictures = settings_from(choices_of(*offer_, looks)).pictures;
  for (const std::string& view : pictures.views) with_context("--views", [&] { view_named(view); });
  looks_ = std::move(looks);
  ++version_;
}

void Session::change_run(const Options& changes) {
  pending_.clear();
  Options flags = changes;
  const Options weights = taken_from(flags, [](const Option& change) { return names_a_weight(change.name); });
  HandPoints points = take_points(flags, setup().points);
  for (const Option& flag : flags) {
    if (!is_open(setting_for_flag(flag.name, kTrain)))
      refuse("--{} cannot be changed in the page", flag.name);
  }
  Setup next = set_up(*offer_, changed(setup().flags, flags), std::move(points));
  for (const Option& flag : flags) {
    if (flag.value != kUsual && next.unused.contains(flag.name)) refuse("{}", next.unused.at(flag.name));
  }
  next = without_needless(std::move(next), *offer_, flags);
  const bool has_diverged = has_ended() && timeline_->status() == Status::diverged;
  if (std::ranges::any_of(flags, starts_again) || next.dataset->coding != setup().dataset->coding ||
      (!flags.empty() && has_diverged))
    begin(*offer_, std::move(next), weights);
  else if (epoch_ == 0)
    begin(*offer_, std::move(next), changed(stage().weights, weights));
  else
    carry_on(std::move(next), weights);
}

void Session::reset() { begin(*offer_, setup(), epoch_ > 0 ? Options(stages_.front().weights) : Options()); }

void Session::train_to(Epoch epoch, double seconds, bool past_ends) {
  constexpr std::uint64_t kProductsBetweenLooks = 200'000;
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
  const Setup& last = stages_.back().setup;
  const Epoch stride =
      1 + kProductsBetweenLooks / (last.start.parameter_count() + 100) / last.dataset->train.size();
  Timeline& timeline = *timeline_;
  while (timeline.end() < epoch) {
    if (past_ends) timeline.go_on();
    if (timeline.status() != Status::running) break;
    timeline.advance_to(std::min(epoch, timeline.end() + stride));
    ++version_;
    if (Clock::now() > deadline) break;
  }
  epoch_ = std::min(epoch, timeline.end());
}

void Session::advance(Epoch epochs, double seconds) {
  pending_.clear();
  if (epoch_ < timeline_->end()) return show(epoch_ + epochs);
  timeline_->go_on();
  train_to(epoch_ + epochs, seconds, false);
}

void Session::show(Epoch epoch) {
  pending_.clear();
  epoch_ = std::min(epoch, timeline_->end());
}

Options Session::address() const {
  Options address;
  if (catalogue_.size() > 1) address.push_back({"problem", offer_->name});
  address.append_range(looks_);
  Options flags = offer_->open_flags;
  HandPoints points;
  for (const Stage& stage : stages_) {
    if (stage.at > epoch_) break;
    if (stage.at > 0) address.push_back({"at", std::to_string(stage.at)});
    address.append_range(changes_between(std::exchange(flags, stage.setup.flags), stage.setup.flags));
    address.append_range(changes_of_points(std::exchange(points, stage.setup.points), stage.setup.points));
    address.append_range(stage.weights);
  }
  if (epoch_ > 0) address.push_back({"epoch", std::to_string(epoch_)});
  return address;
}

std::string Session::why_unrepeatable() const {
  const auto is_by_hand = [&](const Stage& stage) { return stage.at <= epoch_ && !stage.weights.empty(); };
  if (std::ranges::any_of(stages_, is_by_hand))
    return "No command repeats this, because weights were set by hand. The page's address does.";
  const auto has_points = [&](const Stage& stage) {
    return stage.at <= epoch_ && !stage.setup.points.rows.empty();
  };
  if (std::ranges::any_of(stages_, has_points))
    return "No command repeats this, because points were placed by hand. The page's address does.";
  if (stage().at == 0) return "";
  return fmt::format(
      "No command repeats this, because settings changed at epoch {}. The page's address does; after Reset, "
      "a command will.",
      grouped_text(stages_[1].at));
}

std::string Session::command() const {
  const Learning& learning = setup().settings.learning;
  const std::optional<Epoch> passed = timeline_->passed_end();
  Options ending;
  if (!has_ended() || passed || learning.patience > 0) ending = flags_to_end_at(epoch_, learning);
  if (passed && *passed < epoch_ && learning.stop != StopRule()) ending.push_back({"stop", "none"});
  if (learning.patience > 0) ending.push_back({"patience", "none"});  // here it counts anew after going back
  if (setup().dataset->validation.size() > 0) ending.push_back({"keep", "last"});
  std::string command = "mlpviz train";
  for (const Option& flag : changed(changed(offer_->fixed_flags, setup().flags), ending))
    command += " " + flag_text(flag);
  return command;
}

}  // namespace mlpviz
