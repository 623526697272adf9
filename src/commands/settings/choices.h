// The values that flags, problem files and defaults give to settings, and which of them wins.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "commands/settings/setting.h"
#include "mlpviz/problem.h"

namespace mlpviz {

inline constexpr std::uint64_t kMostBases = 16;

// A higher rank wins. A problem file has rank -1, its base -2, and so on.
using Rank = int;
inline constexpr Rank kTyped = 0;
inline constexpr Rank kDefault = -1000;
inline constexpr Rank kUnchosen = kDefault - 1;

// A value that a flag, a problem file or a default gives to a setting.
struct Choice {
  const Setting* setting = nullptr;
  std::shared_ptr<const Json> value;  // as it was written; a default has none
  Rank rank = kTyped;
  std::string place;  // for messages: "--eta", "xor.json: eta"
  // The value once it is read. Copies share it, since it may be large, or come from a pipe.
  std::shared_ptr<Assignment> assignment = std::make_shared<Assignment>();

  // Reads the value at the first call, so a displaced one is never read. Refuses one that is out of range.
  void apply_to(Settings& settings) const;
  Settings alone() const;
};

// Flags over a problem over its bases.
struct Choices {
  std::vector<Choice> all;  // the winner of each setting comes last
  std::string problem_name;
  std::vector<std::filesystem::path> problem_files;
  InMemory memory = {};  // what the choices of data and test_data stand for

  // The choice that wins among those up to a rank, or null.
  const Choice* find(std::string_view key, Rank highest = kTyped) const;
  bool has(std::string_view key) const { return find(key) != nullptr; }
  Rank rank_of(std::string_view key) const;
  std::string place_of(std::string_view key) const;

  // Goes below every other choice, earlier defaults included.
  void add_default(std::string_view key, Assignment assignment);
  void drop_below(Rank rank, std::initializer_list<std::string_view> keys);
};

// `--problem`, which is no setting but brings settings.
OptionInfo problem_option();

// Removes the option of this name, and gives its value. For flags that a command reads itself.
std::optional<std::string> take_option(Options& options, std::string_view name);
std::vector<std::string> take_repeated_option(Options& options, std::string_view name);

// Reads `--problem` and its bases, and drops from them what a flag or a nearer file displaces.
// Refuses unknown flags and keys, and choices of one rank that exclude each other.
Choices choices_from(Options options, Commands command);

// Its steps, for a command that puts many sets of flags over one problem.
void add_keys(Choices& choices, Json document, const std::filesystem::path& file, Rank rank);
void add_flags(Choices& choices, Options options, Commands command);
Choices problem_choices(const std::optional<std::string>& problem);
Choices choices_over(Choices problem, Options options, Commands command);

// The flags that stand for tables in memory, and the choices that they led to with those tables.
Options flags_for(const InMemory& memory);
Choices with_tables(Choices choices, const InMemory& memory);

// The choices over `defaults`, which are the textbook's unless others are given.
Settings settings_from(const Choices& choices, Settings defaults = {});

}  // namespace mlpviz
