#include <new>

#include "arguments.h"
#include "help.h"
#include "mlpviz/error.h"
#include "signals.h"
#include "terminal.h"

namespace mlpviz::cli {
namespace {

enum ExitStatus { kDone = 0, kUnmet = 1, kBadInput = 2, kDiverged = 3, kOutputFailed = 4 };

int status_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::unmet:
      return kUnmet;
    case Verdict::diverged:
      return kDiverged;
    case Verdict::interrupted:  // the signal itself ends the program
    case Verdict::done:
      break;
  }
  return kDone;
}

Monitor monitor_on(Terminal& terminal, bool quiet, const std::stop_token& stop) {
  Monitor monitor{.stop = stop, .before_writing = finish_before_leaving};
  if (quiet) return monitor;
  monitor.note = [&terminal](std::string_view note) { terminal.note(note); };
  monitor.progress = [&terminal](std::string_view task, double share) { terminal.progress(task, share); };
  return monitor;
}

Report run_words(const std::vector<std::string>& words, Terminal& terminal, const std::stop_token& stop) {
  if (words.empty()) throw InputError("a command is needed.\n\n" + program_help());
  if (words[0] == "--version") return {.text = "mlpviz " + version() + "\n"};
  if (words[0] == "--manual") return {.text = manual_page()};
  if (words[0] == "--completion") return {.text = bash_completion()};
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    return {.text = words.size() > 1 ? command_help(command_named(words[1])) : program_help()};
  }
  const Command& command = command_named(words[0]);
  const Arguments arguments = parse_arguments(command, std::span(words).subspan(1));
  if (arguments.help) return {.text = command_help(command)};

  Report report =
      command.run(arguments.operands, arguments.options, monitor_on(terminal, arguments.quiet, stop));
  if (arguments.json) report.text = report.json;
  return report;
}

int run_program(const std::vector<std::string>& words, const std::stop_token& stop) {
  Terminal terminal;
  try {
    const Report report = run_words(words, terminal, stop);
    terminal.clear_progress();
    const bool printed = print_result(report.text);
    for (const std::string& complaint : report.complaints) terminal.error(complaint);
    return printed || report.verdict != Verdict::done ? status_of(report.verdict) : kOutputFailed;
  } catch (const InputError& error) {
    terminal.error(error.what());
    return kBadInput;
  } catch (const std::bad_alloc&) {
    terminal.error("there is not enough memory; try fewer patterns, a smaller network or a smaller --size");
    return kBadInput;
  } catch (const std::exception& error) {
    terminal.error(error.what());
    return kOutputFailed;
  }
}

}  // namespace
}  // namespace mlpviz::cli

int main(int count, char** words) {
  using namespace mlpviz::cli;
  const int status = run_program({words + 1, words + count}, watch_signals());
  die_if_signalled();
  return status;
}
