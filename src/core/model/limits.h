// The largest networks, datasets and animations.
#pragma once

#include <cstdint>

namespace mlpviz {

// docs/command-line.md states these.
inline constexpr std::uint64_t kMostWeights = 10'000'000;
inline constexpr std::uint64_t kMostHiddenLayers = 200;
inline constexpr std::uint64_t kMostNeuronsInLayer = 100'000;
inline constexpr std::uint64_t kMostDrawnPoints = 10'000'000;
inline constexpr std::uint64_t kMostPatterns = 1'000'000'000;
inline constexpr std::uint64_t kMostGridSteps = 1'000'000'000;
inline constexpr std::uint64_t kMostEpochs = 1'000'000'000'000;
inline constexpr std::size_t kMostRacers = 6;
inline constexpr std::uint64_t kLeastPictureSide = 120;
inline constexpr double kLeastTextScale = 0.25;
inline constexpr double kMostTextScale = 4;
inline constexpr std::uint64_t kMostPictureSide = 8192;
inline constexpr std::uint64_t kMostTitleBytes = 1000;
inline constexpr std::uint64_t kMostThreads = 1024;

// docs/data.md states this.
inline constexpr std::size_t kMostCategories = 1000;  // of one column; classes too

}  // namespace mlpviz
