#include <fmt/format.h>
#include <fmt/ranges.h>

#include "help.h"

namespace mlpviz::cli {
namespace {

// Branches of a `case` on "COMMAND WORD-BEFORE-THE-CURSOR".
std::string branches_for(const Command& command) {
  std::string branches;
  std::vector<std::string> flags{"--help"};
  for (const OptionInfo& flag : flags_of(command)) {
    flags.push_back("--" + flag.name);
    if (flag.placeholder.empty()) {
      flags.push_back("--no-" + flag.name);
    } else {
      branches += fmt::format("    '{} --{}') words='{}' paths={} ;;\n", command.name, flag.name,
                              fmt::join(flag.words, " "), flag.takes_a_path);
    }
  }
  const bool takes_runs = command.least_operands > 0;
  return branches +
         fmt::format("    '{} '*) words='{}' paths={} ;;\n", command.name, fmt::join(flags, " "), takes_runs);
}

}  // namespace

std::string bash_completion() {
  std::string names;
  std::string branches;
  for (const Command& command : commands()) {
    names += command.name + " ";
    branches += branches_for(command);
  }
  return fmt::format(R"sh(_mlpviz() {{
  local words='{}--help --version' paths=false
  ((COMP_CWORD == 1)) || case "${{COMP_WORDS[1]}} $3" in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; ! $paths || compgen -f -- "$2")
  ! $paths || compopt -o filenames 2>/dev/null
}}
complete -F _mlpviz mlpviz
)sh",
                     names, branches);
}

}  // namespace mlpviz::cli
