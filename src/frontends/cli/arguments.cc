#include "arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iterator>

#include "core/base/error.h"
#include "core/base/text.h"

namespace mlpviz::cli {
namespace {

[[noreturn]] void refuse_flag(const Command& command, const std::string& word) {
  const std::string flag = word.substr(0, word.find('='));
  std::vector<std::string> known;
  for (const OptionInfo& info : flags_of(command)) {
    known.push_back("--" + info.name);
    if (info.placeholder.empty()) known.push_back("--no-" + info.name);
  }
  refuse("{} is not a flag of {}; `mlpviz {} --help` lists them.{}", flag, command.name, command.name,
         suggestion(flag, known));
}

void check_operands(const Command& command, const Operands& operands) {
  for (const std::string word : operands) {
    if (word.size() > 1 && word.starts_with('-')) refuse_flag(command, word);
  }
  if (operands.size() < command.least_operands)
    refuse("{} needs {}, as in: {}", command.name, command.operands, command.examples.front());
  if (operands.size() > command.most_operands) {
    refuse("'{}' belongs to no flag; a command looks like: {}", operands[command.most_operands].string(),
           command.examples.front());
  }
}

// CLI11 would take the next word as the value of "--eta=", and "--seed" as that of "--eta --seed".
void check_values_are_there(const OptionInfos& flags, std::span<const std::string> words) {
  for (std::size_t k = 0; k < words.size(); ++k) {
    const bool last = k + 1 == words.size() || words[k + 1].starts_with("--");
    for (const OptionInfo& flag : flags) {
      const std::string name = "--" + flag.name;
      if (flag.placeholder.empty() || !(words[k] == name + "=" || (words[k] == name && last))) continue;
      refuse("{} needs a value: {} {}", name, name, flag.placeholder);
    }
  }
}

// CLI11 takes brackets for its own notation of lists, and makes "[a]" of "[[aa]]". So while it parses, a
// null character, which no argument can hold, stands for each opening bracket.
std::string with_brackets_hidden(std::string word) {
  std::ranges::replace(word, '[', '\0');
  return word;
}

std::string with_brackets_shown(std::string word) {
  std::ranges::replace(word, '\0', '[');
  return word;
}

}  // namespace

const Command& command_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  refuse("'{}' is not a command; `mlpviz --help` lists them.{}", name, suggestion(name, names));
}

Arguments parse_arguments(const Command& command, std::span<const std::string> words) {
  const OptionInfos flags = flags_of(command);
  check_values_are_there(flags, words);

  Arguments arguments;
  CLI::App parser;
  parser.allow_extras()->set_help_flag();
  parser.add_flag("-h,--help", arguments.help);
  for (const OptionInfo& flag : flags) {
    if (flag.group == kTerminalGroup) {
      parser.add_flag(fmt::format("--{0},!--no-{0}", flag.name),
                      flag.name == "json" ? arguments.json : arguments.quiet);
      continue;
    }
    CLI::Option* option = flag.placeholder.empty()
                              ? parser.add_flag(fmt::format("--{0}{{true}},--no-{0}{{false}}", flag.name))
                              : parser.add_option("--" + flag.name);
    option->take_all()->each([&](const std::string& value) {
      arguments.options.push_back({flag.name, with_brackets_shown(value)});
    });
  }
  std::vector<std::string> last_first;
  std::transform(words.rbegin(), words.rend(), std::back_inserter(last_first), with_brackets_hidden);
  try {
    parser.parse(last_first);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  std::ranges::transform(parser.remaining(), std::back_inserter(arguments.operands), with_brackets_shown);
  std::erase(arguments.operands, "--");
  if (!arguments.help) check_operands(command, arguments.operands);
  return arguments;
}

}  // namespace mlpviz::cli
