// The flags of the commands that take their settings from a stored folder.
#pragma once

#include <algorithm>

#include "commands/settings/setting.h"

namespace mlpviz {

// --data, --test-data, --threads and `more` of train's.
inline OptionInfos stored_work_options(const Names& more = {}) {
  OptionInfos infos;
  for (OptionInfo& info : options_of(kTrain)) {
    const bool moves_data = info.name == "data" || info.name == "test-data";
    if (moves_data) info.help = "Where this file of the stored run is now.";
    if (moves_data || info.name == "threads" || std::ranges::contains(more, info.name))
      infos.push_back(std::move(info));
  }
  return infos;
}

inline void check_flags(const Options& options, const OptionInfos& known, std::string_view command) {
  for (const Option& option : options) {
    if (!std::ranges::contains(known, option.name, &OptionInfo::name))
      refuse("--{} is not a flag of {}", option.name, command);
  }
}

}  // namespace mlpviz
