// The table of all settings: each one's flag, key, help and way to be read and written.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/settings/settings.h"
#include "io/files/json_values.h"
#include "mlpviz/options.h"

namespace mlpviz {

enum class Group { data, network, learning, pictures, output, sweeps, explanations };
inline Names names_of(Group) {
  return {"Data", "Network", "Learning", "Pictures", "Output", "Sweeps", "Explanations"};
}

// The commands that take a setting as a flag, as a set of bits.
using Commands = unsigned;
inline constexpr Commands kFileOnly = 0;
inline constexpr Commands kTrain = 1;
inline constexpr Commands kSweep = 2;
inline constexpr Commands kRender = 4;
inline constexpr Commands kPredict = 8;
inline constexpr Commands kExplain = 16;

// Why a setting has no effect on a run, as the end of a sentence; empty if it has one.
using WhyUnused = std::string_view (*)(const Settings&, const Dataset&);

// Gives a setting a value that has been read and checked.
using Assignment = std::function<void(Settings&)>;

// All that is known of a setting. Flags, problem keys, run.json and the help pages come from this.
struct Setting {
  std::string flag;  // "log-every"
  std::string key;   // "log_every"
  Group group = Group::data;
  Commands commands = kFileOnly;
  Form form = Form::value;
  std::string placeholder;
  Names words;
  std::string help;
  std::string usual;  // the default in words, where it is no fixed value
  std::function<Assignment(const Json&)> parse;
  std::function<Json(const Settings&)> write;  // null for a setting without a value
  WhyUnused why_unused = [](const Settings&, const Dataset&) { return std::string_view(); };
  bool stored = true;  // in run.json
  bool stored_when_unset = true;
  bool whole_numbers = false;

  void read(const Json& value, Settings& settings) const { parse(value)(settings); }

  Setting taken_by(Commands takers) && {
    commands = takers;
    return std::move(*this);
  }
  Setting unused_when(WhyUnused reason) && {
    why_unused = reason;
    return std::move(*this);
  }
  Setting keyed(std::string name) && {
    key = std::move(name);
    return std::move(*this);
  }
  // For a setting whose default is the same on all data.
  Setting left_out_when_unset() && {
    stored_when_unset = false;
    return std::move(*this);
  }
  Setting unstored() && {
    stored = false;
    return std::move(*this);
  }
};

// In the order of the help pages. See declarations.cc.
const std::vector<Setting>& all_settings();

// These refuse an unknown name, with a suggestion.
const Setting& setting_for_flag(std::string_view flag, Commands command);
const Setting& setting_for_key(std::string_view key);

// A value of a setting as it would be typed.
std::string typed_text(const Json& value);

OptionInfos options_of(Commands command);

// The stored settings that have a value and an effect, under their keys.
Json settings_json(const Settings& settings, const Dataset& dataset);

// Those of them in one group that have flags, as they would be typed.
Options settings_as_flags(const Settings& settings, const Dataset& dataset, Group group);

// Those of the data, the network and learning.
Options training_flags(const Settings& settings, const Dataset& dataset);

}  // namespace mlpviz
