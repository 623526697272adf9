// From a page's flags to a run that is ready, by the rules of `mlpviz train`.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "commands/playground/catalogue.h"
#include "commands/playground/hand_points.h"

namespace mlpviz {

// As a flag's value, it takes the flag away.
inline constexpr std::string_view kUsual = "default";

// Each change takes the place of the flag of its name, or of the `set` or `range` of its key.
Options changed(Options flags, const Options& changes);
// The changes that lead from the ones to the others.
Options changes_between(const Options& from, const Options& to);

struct Setup {
  Options flags;  // the open ones that have an effect
  HandPoints points;
  Settings settings;
  std::shared_ptr<const Dataset> dataset;
  Network start;
  std::map<std::string, std::string> unused;  // why the other flags have none
  // These go by the problem's own patterns, so that a picture stays in place as points are added.
  Names usual_views;
  std::map<std::string, Interval> usual_ranges;
};

Choices choices_of(const Offer& offer, const Options& flags);

// Null where the page does not carry the patterns for these settings.
const OfferedData* data_for(const Offer& offer, const Settings& settings);

// The training patterns with which an epoch stays short enough for a page to answer.
std::size_t most_patterns_for(const Network& network);

// Refuses what `train` would, patterns that the page does not carry, and a network that is too large for it.
Setup set_up(const Offer& offer, Options flags, HandPoints points);

}  // namespace mlpviz
