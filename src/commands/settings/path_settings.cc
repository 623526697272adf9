#include "commands/settings/path_settings.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "commands/settings/setting.h"
#include "io/data/streams.h"
#include "io/store/paths.h"
#include "io/store/problems.h"

namespace mlpviz {

bool takes_a_path(std::string_view name) {
  return std::ranges::any_of(all_settings(), [&](const Setting& setting) {
    return setting.form == Form::path && (setting.flag == name || setting.key == name);
  });
}

void change_paths(Json& keys, const PathChange& change) {
  for (const auto& item : keys.items()) {
    Json& value = item.value();
    if (value.is_string() && !value.get_ref<const std::string&>().empty() && takes_a_path(item.key()))
      value = path_text(change(item.key(), value.get<std::string>()));
  }
}

void change_paths(Options& flags, const PathChange& change) {
  for (Option& flag : flags) {
    const bool is_problem_file = flag.name == "problem" && !built_in_problem(flag.value);
    if (is_problem_file || takes_a_path(flag.name)) flag.value = path_text(change(flag.name, flag.value));
  }
}

Options flags_from(const std::filesystem::path& folder, Options flags) {
  change_paths(flags,
               [&](std::string_view, const std::string& text) { return path_from(folder, path_in(text)); });
  return flags;
}

std::filesystem::path stored_path(std::string_view setting, const std::filesystem::path& file,
                                  const std::filesystem::path& folder) {
  if (file == kInMemory) return file;
  if (!setting.ends_with("data") || !is_stream(file)) return path_from(folder, file);
  return setting == "data" ? kDataCopy : kTestDataCopy;
}

}  // namespace mlpviz
