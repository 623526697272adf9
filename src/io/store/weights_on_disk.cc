// The part of weights_file.h that looks at files and folders.
#include <nlohmann/json.hpp>

#include "io/files/json_values.h"
#include "io/store/staged_folder.h"
#include "io/store/weights_file.h"

namespace mlpviz {
namespace {

// In version 1, no number was a gap, and only the run.json beside a weights.json knew the words for one.
void migrate_coding(Coding& coding, const std::filesystem::path& weights_file) {
  coding.format.sentinels = false;
  const auto file = run_file_beside(weights_file);
  if (!file) return;
  const Json run = read_json(*file);
  if (run.contains("missing"))
    coding.format.missing = with_context(file->string(), [&] { return items_in(run["missing"]); });
}

}  // namespace

std::filesystem::path weights_path(const std::filesystem::path& file_or_folder) {
  check_has_results(file_or_folder);
  std::error_code unreadable;
  return is_directory(file_or_folder, unreadable) ? file_or_folder / "weights.json" : file_or_folder;
}

std::optional<std::filesystem::path> run_file_beside(const std::filesystem::path& weights_file) {
  std::filesystem::path file = weights_file.parent_path() / "run.json";
  std::error_code unreadable;
  if (weights_file.filename() != "weights.json" || !is_regular_file(file, unreadable)) return std::nullopt;
  return file;
}

SavedNetwork read_weights(const std::filesystem::path& file_or_folder) {
  const std::filesystem::path path = weights_path(file_or_folder);
  const Json document = read_json(path);
  SavedNetwork saved = with_context(path.string(), [&] { return weights_in(document); });
  if (saved.coding && is_version_1(document)) migrate_coding(*saved.coding, path);
  return saved;
}

}  // namespace mlpviz
