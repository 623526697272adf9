#pragma once

#include <span>

#include "film/film.h"
#include "store/staged_folder.h"

namespace mlpviz {

// The pictures' settings with the video's path as `folder` wants it written. Refuses a path that is taken.
PictureSettings staged_pictures(PictureSettings pictures, const StagedFolder& folder);

// Writes the frames and frames.csv into the folder's draft.
Film write_film(std::span<const Take> takes, const PictureSettings& staged, const StagedFolder& folder,
                const OutputSettings& output, const Monitor& monitor);

}  // namespace mlpviz
