#include "help.h"

#include <fmt/format.h>

namespace mlpviz::cli {
namespace {

std::string flag_help(const OptionInfo& flag) {
  const std::string usage =
      flag.placeholder.empty() ? "--[no-]" + flag.name : fmt::format("--{} {}", flag.name, flag.placeholder);
  std::string text = flag.help;
  if (!flag.words.empty()) text += fmt::format(" [{}]", fmt::join(flag.words, ", "));
  if (flag.repeatable) text += " Repeatable.";
  return help_paragraph(fmt::format("  {:<26}  ", usage), text);
}

}  // namespace

std::string program_help() {
  std::string text =
      "mlpviz trains multilayer perceptrons and shows how they learn.\n\nUsage: mlpviz COMMAND "
      "[FLAGS]\n\nCommands:\n";
  for (const Command& command : commands())
    text += help_paragraph(fmt::format("  {:<9}", command.name), command.summary);
  text += "\nExamples:\n";
  for (const Command& command : commands()) text += fmt::format("  {}\n", command.examples.front());
  return text +
         "\n`mlpviz COMMAND --help` lists a command's flags, and `mlpviz --version` gives the version.\n";
}

std::string command_help(const Command& command) {
  std::string text =
      fmt::format("{}\n\nUsage: mlpviz {} {}{}[FLAGS]\n\nExamples:\n  {}\n", command.summary, command.name,
                  command.operands, command.operands.empty() ? "" : " ", fmt::join(command.examples, "\n  "));
  std::string group;
  for (const OptionInfo& flag : flags_of(command)) {
    if (std::exchange(group, flag.group) != flag.group) text += fmt::format("\n{}:\n", group);
    text += flag_help(flag);
  }
  return text;
}

}  // namespace mlpviz::cli
