// What a Problem remembers, so that its runs can be drawn and described as `train` would.
#pragma once

#include "commands/settings/choices.h"
#include "mlpviz/problem.h"

namespace mlpviz {

struct ProblemSettings {
  Choices choices;
  Settings settings;
};

// Refuses a problem that was put together by hand.
const ProblemSettings& settings_of(const Problem& problem);

// Refuses an option that is none of `known`.
void check_option_names(const Options& options, const OptionInfos& known, std::string_view topic);

// Train's flags for pictures, less those of files; and unless they are `animated`, less those of frames.
OptionInfos picture_options_in_memory(bool animated);

// Those flags over the problem's own, over `usual`.
PictureSettings checked_pictures(const Problem& problem, const Options& options, const PictureSettings& usual,
                                 const Monitor& monitor);

}  // namespace mlpviz
