#include "help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "commands/report/terminal_text.h"

namespace mlpviz::cli {

std::string usage_of(const Command& command) {
  return fmt::format("mlpviz {} {}{}[FLAGS]", command.name, command.operands,
                     command.operands.empty() ? "" : " ");
}

std::string usage_of(const OptionInfo& flag) {
  return flag.placeholder.empty() ? "--[no-]" + flag.name
                                  : fmt::format("--{} {}", flag.name, flag.placeholder);
}

std::string description_of(const OptionInfo& flag) {
  std::string text = flag.help;
  if (!flag.words.empty()) text += fmt::format(" [{}]", fmt::join(flag.words, ", "));
  return flag.repeatable ? text + " Repeatable." : text;
}

std::string program_help() {
  std::string text =
      "mlpviz trains multilayer perceptrons and shows how they learn.\n\nUsage: mlpviz COMMAND "
      "[FLAGS]\n\nCommands:\n";
  for (const Command& command : commands())
    text += wrapped_words(fmt::format("  {:<9}", command.name), command.summary);
  text += "\nExamples:\n";
  for (const Command& command : commands()) text += fmt::format("  {}\n", command.examples.front());
  return text +
         "\n`mlpviz COMMAND --help` lists a command's flags, and `mlpviz --version` gives the version.\n"
         "`mlpviz --manual` prints the man page, and `mlpviz --completion` the completion for bash.\n";
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("{}\n\nUsage: {}\n\nExamples:\n  {}\n", command.summary, usage_of(command),
                                 fmt::join(command.examples, "\n  "));
  std::string group;
  for (const OptionInfo& flag : flags_of(command)) {
    if (std::exchange(group, flag.group) != flag.group) text += fmt::format("\n{}:\n", group);
    text += wrapped_words(fmt::format("  {:<26}  ", usage_of(flag)), description_of(flag));
  }
  return text;
}

}  // namespace mlpviz::cli
