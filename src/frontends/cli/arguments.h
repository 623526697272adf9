// Splits a command line into a command, its flags and its operands.
#pragma once

#include <span>
#include <string>

#include "commands.h"

namespace mlpviz::cli {

struct Arguments {
  Operands operands;
  Options options;
  bool json = false;
  bool quiet = false;
  bool help = false;
};

// Refuses an unknown name, with a suggestion.
const Command& command_named(const std::string& name);

// Sorts the words after the command's name. Values stay text: the library reads them, as it reads a file's.
Arguments parse_arguments(const Command& command, std::span<const std::string> words);

}  // namespace mlpviz::cli
