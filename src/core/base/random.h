// Random numbers that are the same on every machine.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace mlpviz {

// Each use of a seed has its own stream, so that one never shifts the numbers of another.
enum class Stream : std::uint64_t {
  weights = 1,
  train_points,
  test_points,
  split,
  order,
  projection,
  validation,
  train_rows,
  dropout
};

// SplitMix64 (Steele, Lea and Flood). It calls no library, so every machine draws the same numbers.
class Random {
 public:
  Random(std::uint64_t seed, Stream stream, std::uint64_t index = 0)
      : state_(mix(mix(mix(seed) + static_cast<std::uint64_t>(stream)) + index)) {}

  std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15); }

  // On [low, high).
  double uniform(double low, double high) {
    return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
  }

  double normal(double mean, double deviation);

  // From 0 to count - 1.
  std::uint64_t below(std::uint64_t count) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::uint64_t>((Wide{bits()} * count) >> 64);
  }

  template <class Item>
  void shuffle(std::span<Item> items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

 private:
  std::uint64_t state_;
};

}  // namespace mlpviz
