// The labels that tell the runs of a race apart.
#pragma once

#include <string>
#include <vector>

#include "mlpviz/options.h"

namespace mlpviz {

struct Racer {
  std::string folder;  // tells it from a racer with the same settings
  Options settings;
};

// For each racer, those of its settings that not all have alike: "eta 0.5 · hidden 4".
std::vector<std::string> race_labels(const std::vector<Racer>& racers, const Options& defaults);

// The settings that all have alike.
Options shared_settings(const std::vector<Racer>& racers);

}  // namespace mlpviz
