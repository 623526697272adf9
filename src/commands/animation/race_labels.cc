#include "commands/animation/race_labels.h"

#include <algorithm>

namespace mlpviz {
namespace {

bool is_shared(const Option& setting, const std::vector<Racer>& racers) {
  return std::ranges::all_of(
      racers, [&](const Racer& racer) { return std::ranges::contains(racer.settings, setting); });
}

// "momentum 0" says nothing against a racer to which momentum does not apply.
bool is_usual_everywhere(const std::string& name, const std::vector<Racer>& racers, const Options& defaults) {
  return std::ranges::all_of(racers, [&](const Racer& racer) {
    return std::ranges::all_of(racer.settings, [&](const Option& own) {
      return own.name != name || std::ranges::contains(defaults, own);
    });
  });
}

bool is_off(const Option& setting) {
  return setting.value == "0" && (setting.name == "momentum" || setting.name == "decay" ||
                                  setting.name == "l1" || setting.name == "dropout");
}

std::string label_part(const Option& setting) {
  if (setting.value == "true") return setting.name;
  if (setting.value == "false") return "no " + setting.name;
  if (setting.name == "set") return setting.value;
  // These values speak for themselves, and a lane is narrow.
  if (setting.name == "problem" || setting.name == "optimizer" || setting.name == "activation")
    return setting.value;
  return setting.name + " " + setting.value;
}

void extend_label(std::string& label, const std::string& part) {
  label += (label.empty() ? "" : " · ") + part;
}

}  // namespace

std::vector<std::string> race_labels(const std::vector<Racer>& racers, const Options& defaults) {
  std::vector<std::string> differences(racers.size());
  for (std::size_t k = 0; k < racers.size(); ++k) {
    Options own = racers[k].settings;
    std::erase_if(own, [&](const Option& setting) {
      return is_shared(setting, racers) || is_usual_everywhere(setting.name, racers, defaults);
    });
    // What a racer does says more than all that it does not.
    if (!std::ranges::all_of(own, is_off)) std::erase_if(own, is_off);
    for (const Option& setting : own) extend_label(differences[k], label_part(setting));
  }
  std::vector<std::string> labels = differences;
  for (std::size_t k = 0; k < racers.size(); ++k) {
    if (labels[k].empty() || std::ranges::count(differences, differences[k]) > 1)
      extend_label(labels[k], racers[k].folder);
  }
  return labels;
}

Options shared_settings(const std::vector<Racer>& racers) {
  Options shared = racers.front().settings;
  std::erase_if(shared, [&](const Option& setting) { return !is_shared(setting, racers); });
  return shared;
}

}  // namespace mlpviz
