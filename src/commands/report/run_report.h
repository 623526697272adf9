// A run's settings and result in words, for the terminal.
#pragma once

#include <string>
#include <vector>

#include "commands/report/terminal_text.h"
#include "core/model/settings.h"
#include "core/model/summary.h"
#include "mlpviz/options.h"

namespace mlpviz {

struct FlagGroup {
  std::string name;
  Options flags;
};

// "1 run", "2,000 runs".
std::string counted(std::uint64_t count, std::string_view noun);

// Quoted where a shell would need it.
std::string shell_word(std::string_view text);

// A flag as it would be typed in a shell: "--eta 0.5", "--no-shuffle", "--formula 'x*y>0'".
std::string flag_text(const Option& flag);

// The title, the data and the network in a line, and the settings in effect.
std::string settings_report(const Settings& settings, const Dataset& dataset, const RunSummary& summary,
                            const std::vector<FlagGroup>& groups);

// How the run ended, its figures and the diagnosis.
std::string outcome_report(const RunSummary& summary, const Learning& learning);

// For a run that diverged: when, and what to change.
std::string divergence_advice(const RunSummary& summary);

// Where the files are.
std::string files_report(const std::filesystem::path& folder, std::size_t frames,
                         const PictureSettings& pictures);

}  // namespace mlpviz
