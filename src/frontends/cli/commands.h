// The program's commands, and the library call behind each.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/report.h"

namespace mlpviz::cli {

// The words of a command line that are no flags.
using Operands = std::vector<std::filesystem::path>;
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

// Of --json and --quiet, where the program handles them and not the command.
inline constexpr const char* kTerminalGroup = "Terminal";

// The command's own options, and then those two.
OptionInfos flags_of(const Command& command);

}  // namespace mlpviz::cli
