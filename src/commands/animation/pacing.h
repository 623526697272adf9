// Which epochs get a frame.
#pragma once

#include <span>
#include <vector>

#include "commands/animation/animation.h"

namespace mlpviz {

inline constexpr double kAffordableReplay = 5e9;

// The epochs to draw, rising. A race runs until its longest run ends. Not for step spacing.
// Where a run keeps an earlier epoch, the last frame lies past the end, and shows that result.
// Where the settings ask for what the run does not have, a note says what is drawn instead.
// A run whose replay takes more multiplications than is affordable (by default, about a second's) is drawn
// from its snapshots where they will do.
std::vector<Epoch> frame_epochs(std::span<const RecordedRun> runs, const PictureSettings& pictures,
                                const Monitor& monitor, double affordable_replay = kAffordableReplay);

// Whether the runs have too few epochs for the frames, and updates between them to draw instead.
bool needs_frames_within_epochs(std::span<const RecordedRun> runs, const PictureSettings& pictures);

// From 0 to `last` in `count` different updates, of which there must be enough.
std::vector<std::uint64_t> spaced_updates(std::uint64_t last, std::size_t count, Spacing spacing);

// From 0 to `last` in `count` different epochs, of which there must be enough. One frame shows the last.
std::vector<Epoch> linear_epochs(Epoch last, std::size_t count);

}  // namespace mlpviz
