// The sheets of a homework: steps that are drawn from a seed until nothing makes them trivial.
#pragma once

#include <cstdint>
#include <string>

#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"
#include "mlpviz/monitor.h"

namespace mlpviz {

struct Homework {
  Walkthrough walk;
  std::string flaw = {};  // why the flags allow no sheet that is worth working out
};

// It depends on no other sheet, and on no flag that only changes how it is printed.
Homework homework_for(std::uint64_t seed, Settings settings, const Dataset& dataset, const Monitor& monitor);

}  // namespace mlpviz
