// The texts made from the declared flags: help, the man page and bash completion.
#pragma once

#include <string>

#include "commands.h"

namespace mlpviz::cli {

std::string usage_of(const Command& command);
std::string usage_of(const OptionInfo& flag);
std::string description_of(const OptionInfo& flag);

std::string program_help();
std::string command_help(const Command& command);
std::string manual_page();
std::string bash_completion();

}  // namespace mlpviz::cli
