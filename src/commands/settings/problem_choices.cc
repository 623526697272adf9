// The part of choices.h that reads problems.
#include <nlohmann/json.hpp>

#include "commands/settings/choices.h"
#include "commands/settings/path_settings.h"
#include "commands/settings/version_1.h"
#include "io/files/json_values.h"
#include "io/store/paths.h"
#include "io/store/problems.h"

namespace mlpviz {
namespace {

std::filesystem::path problem_file(std::string_view name, const std::filesystem::path& folder) {
  std::filesystem::path file = path_in(std::string(name), folder);
  if (file == "-") return file;
  std::error_code unreadable;
  if (is_directory(file, unreadable)) return file / "run.json";
  if (!exists(file, unreadable) && !unreadable) {
    refuse("'{}' is neither a file nor a built-in problem; `mlpviz list` names those.{}", file.string(),
           suggestion(name, built_in_names()));
  }
  return file;
}

// A repeated run is named like the first: runs/xor-001/run.json gives "xor".
std::string name_of_problem_file(const std::filesystem::path& file) {
  if (file.filename() != "run.json") return file.stem().string();
  std::string name = absolute(file).lexically_normal().parent_path().filename().string();
  const std::size_t dash = name.find_last_not_of("0123456789");
  return dash != name.npos && name[dash] == '-' ? name.substr(0, dash) : name;
}

// `format` names the kind of file in run.json, and the pictures' format in a problem that a person typed.
void remove_document_keys(Json& document) {
  if (document.contains("format") && !document["format"].dump().starts_with("\"mlpviz-")) {
    if (document.contains("frame_format")) refuse("'format' and 'frame_format' are the same setting");
    Json formats = document["format"];
    document.erase("format");
    document["frame_format"] = std::move(formats);
  }
  check_document(document, "run");
  for (const char* key : {"format", "version", "base"}) document.erase(key);
}

// Adds the problem's bases, and then its own keys.
void add_problem(Choices& choices, const std::string& name, const std::filesystem::path& near, Rank rank) {
  if (-rank > static_cast<Rank>(kMostBases))
    refuse("the bases go round in a circle, or are more than {}", kMostBases);
  const std::optional<std::string_view> built_in = built_in_problem(name);
  const std::filesystem::path file =
      built_in ? std::filesystem::path(lowercase(name)) : problem_file(name, near);
  if (!built_in) choices.problem_files.push_back(file);
  if (choices.problem_name.empty()) choices.problem_name = name_of_problem_file(file);

  Json document = built_in ? parse_json(*built_in) : read_json(file);
  if (document.contains("base")) {
    const std::string base =
        with_context(file.string(), [&] { return read_key(document, "base", filled_text_in); });
    add_problem(choices, base, file.parent_path(), rank - 1);
  }
  if (is_version_1(document)) with_context(file.string(), [&] { migrate_settings(document); });
  change_paths(document,
               [&](std::string_view, const std::string& text) { return path_in(text, file.parent_path()); });
  add_keys(choices, std::move(document), file, rank);
}

}  // namespace

OptionInfo problem_option() {
  return {"problem",
          name_of(Group::data),
          "NAME|FILE",
          "A built-in problem, a problem file or a run's run.json.",
          built_in_names(),
          false,
          true};
}

void add_keys(Choices& choices, Json document, const std::filesystem::path& file, Rank rank) {
  with_context(file.string(), [&] {
    remove_document_keys(document);
    for (const auto& item : document.items()) {
      const Setting& setting = setting_for_key(item.key());
      choices.all.push_back({&setting, std::make_shared<const Json>(std::move(item.value())), rank,
                             file.string() + ": " + setting.key});
    }
  });
}

Choices problem_choices(const std::optional<std::string>& problem) {
  Choices choices;
  if (problem)
    with_context("--problem",
                 [&] { add_problem(choices, filled_text_in(path_text(*problem)), {}, kTyped - 1); });
  return choices;
}

Choices choices_from(Options options, Commands command) {
  Choices problem = problem_choices(take_option(options, "problem"));
  return choices_over(std::move(problem), std::move(options), command);
}

}  // namespace mlpviz
