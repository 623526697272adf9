#pragma once

#include <string>

#include "commands.h"

namespace mlpviz::cli {

std::string program_help();
std::string command_help(const Command& command);

}  // namespace mlpviz::cli
