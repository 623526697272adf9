// The files that an animation adds to a command's folder.
#pragma once

#include <span>

#include "commands/animation/animation.h"
#include "commands/settings/setting.h"
#include "io/store/staged_folder.h"
#include "mlpviz/options.h"

namespace mlpviz {

// The files that hold pictures or tell of them, with the first frame standing for all.
std::vector<std::string> animation_file_names(const PictureSettings& pictures);

// The pictures' settings with the video's path as `folder` wants it written. Refuses a path that is taken,
// and finds out before any training that a font or a working ffmpeg is missing.
PictureSettings staged_pictures(PictureSettings pictures, StagedFolder& folder);

// Writes the frames and frames.csv into the folder's draft.
Animation write_animation(std::span<const RecordedRun> runs, const PictureSettings& staged,
                          const StagedFolder& folder, const OutputSettings& output, const Monitor& monitor);

// Writes index.html into the folder's draft, if the animation has frames. `command` repeats the work in the
// folder.
void write_player(const Animation& animation, const PictureSettings& pictures, const StagedFolder& folder,
                  Options settings, const std::string& command);

// The flags as they must be typed in the folder to do the work again and replace nothing, each after a blank.
std::string flags_to_repeat(const Options& flags, const StagedFolder& folder);

// Where the files are, for the terminal.
std::string files_report(const std::filesystem::path& folder, std::size_t frames,
                         const PictureSettings& pictures);

// The flags of a command that draws frames, with the names of the views.
OptionInfos animation_options(Commands command);

}  // namespace mlpviz
