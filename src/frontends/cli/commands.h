// The program's commands, and the library call behind each.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <vector>

#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/report.h"

namespace mlpviz::cli {

// The words of a command line that are no flags.
using Operands = std::vector<std::string>;
inline constexpr std::size_t kAnyNumber = std::numeric_limits<std::size_t>::max();

struct Command {
  std::string name;
  std::string summary;
  std::string operands;  // as the usage line shows them
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  std::vector<std::string> examples;
  OptionInfos (*options)() = nullptr;
  Report (*run)(const Operands&, const Options&, const Monitor&) = nullptr;
};

const std::vector<Command>& commands();

// The command's own options, and then --json and --quiet, which the program handles unless the command does.
OptionInfos flags_of(const Command& command);

}  // namespace mlpviz::cli
