// What `explain` is asked to do, read from its flags and checked.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "commands/settings/experiment.h"

namespace mlpviz {

struct ExplainRequest {
  Experiment experiment;
  Options flags;                     // those that are settings
  std::vector<std::uint64_t> seeds;  // of a homework's sheets
  std::optional<std::filesystem::path> answers;
  bool writes_files = false;
  bool wants_keys = true;  // of those sheets

  bool has(std::string_view flag) const;
  bool needs_words() const {
    return writes_files || answers || experiment.settings.explanation.form != SheetForm::json;
  }
};

// Refuses flags that cannot apply together, and steps that are too large.
ExplainRequest explain_request(Options options, const Monitor& monitor);

}  // namespace mlpviz
