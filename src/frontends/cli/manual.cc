#include <fmt/format.h>

#include <utility>

#include "help.h"

namespace mlpviz::cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";  // so that no line starts a request
  for (const char letter : text) {
    escaped += letter == '\\'   ? "\\e"
               : letter == '-'  ? "\\-"
               : letter == '\'' ? "\\(aq"
                                : std::string(1, letter);
  }
  return escaped;
}

std::string command_section(const Command& command) {
  std::string text = fmt::format(".SH \"{}\"\n{}\n.PP\n.EX\n", usage_of(command), roff(command.summary));
  for (const std::string& example : command.examples) text += roff(example) + "\n";
  text += ".EE\n";
  std::string group;
  for (const OptionInfo& flag : flags_of(command)) {
    if (std::exchange(group, flag.group) != flag.group) text += fmt::format(".SS {}\n", group);
    text += fmt::format(".TP\n.B {}\n{}\n", roff(usage_of(flag)), roff(description_of(flag)));
  }
  return text;
}

}  // namespace

std::string manual_page() {
  std::string text = fmt::format(R"(.TH MLPVIZ 1 "" "mlpviz {}"
.SH NAME
mlpviz \- train multilayer perceptrons and show how they learn
.SH SYNOPSIS
.B mlpviz
COMMAND [FLAGS]
)",
                                 version());
  for (const Command& command : commands()) text += command_section(command);
  return text + R"(.SH EXIT STATUS
.IP 0
Done, whether or not the run converged.
.IP 1
A check found a difference, or an expectation is false.
.IP 2
Bad usage or input. Nothing is written.
.IP 3
Training diverged.
.IP 4
Writing failed, or a helper program is missing or failed.
.IP "129, 130, 143"
As a shell reports it: the program saved its work, and died by SIGHUP, Ctrl\-C or SIGTERM.
)";
}

}  // namespace mlpviz::cli
