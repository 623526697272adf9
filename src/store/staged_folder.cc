#include "store/staged_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

#include "base/files.h"
#include "store/limits.h"

namespace mlpviz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraft = ".mlpviz-draft";
constexpr std::string_view kManifest = ".mlpviz-files";

template <class Work>
auto writing_to(const fs::path& path, Work work) {
  try {
    return work();
  } catch (const fs::filesystem_error& error) {
    fail_output("cannot write {}: {}", path.string(), error.code().message());
  }
}

// Links are not followed, so each name lies in the folder itself.
std::set<std::string> files_under(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) names.insert(entry.path().lexically_relative(folder).string());
  }
  return names;
}

// The listed files that are still plain files within the folder.
std::set<std::string> files_of_earlier_run(const fs::path& folder) {
  std::set<std::string> names;
  if (!exists(folder / kManifest)) return names;
  const fs::path root = canonical(folder);
  const std::string manifest = read_file(folder / kManifest, kMostJsonBytes);
  for (const std::string_view name : split(manifest, "\n")) {
    const fs::path file = root / name;
    if (fs::path(name).is_relative() && is_regular_file(file) && canonical(file) == file) names.emplace(name);
  }
  return names;
}

bool holds_more_than_a_draft(const fs::path& folder) {
  return std::any_of(fs::directory_iterator(folder), {},
                     [](const auto& entry) { return entry.path().filename() != kDraft; });
}

// Whether nothing but these files, their folders and our hidden ones are there.
bool holds_only(const fs::path& folder, const std::set<std::string>& names) {
  return std::all_of(fs::recursive_directory_iterator(folder), {}, [&](const fs::directory_entry& entry) {
    const fs::path name = entry.path().lexically_relative(folder);
    if (*name.begin() == kDraft || name == kManifest || names.contains(name)) return true;
    return is_directory(entry.symlink_status()) && !is_empty(entry.path());
  });
}

void remove_with_empty_folder(const fs::path& file) {
  remove(file);
  rmdir(file.parent_path().c_str());
}

std::string manifest_text(const std::set<std::string>& names) {
  std::string lines;
  for (const std::string& name : names) lines += name + '\n';
  return lines;
}

// Keeps to characters that need no quoting in a shell.
std::string folder_name(std::string_view name) {
  std::string plain;
  for (const char letter : name.substr(0, 100)) {
    const bool kept = (letter & 0x80) != 0 || std::isalnum(letter) != 0 || letter == '_';
    if (kept || (!plain.empty() && plain.back() != '-')) plain += kept ? letter : '-';
  }
  if (plain.ends_with('-')) plain.pop_back();
  return plain.empty() ? "run" : plain;
}

}  // namespace

StagedFolder::Claim::~Claim() {
  std::error_code left_in_place;
  if (locked) remove_all(folder / kDraft, left_in_place);
  for (const fs::path& made : created) rmdir(made.c_str());  // only if it is still empty
  if (descriptor >= 0) close(descriptor);
}

bool StagedFolder::Claim::create(const fs::path& wanted) {
  folder = wanted;
  std::vector<fs::path> missing;
  for (fs::path part = wanted; !part.empty() && !exists(part); part = part.parent_path())
    missing.push_back(part);
  if (missing.empty() || !create_directories(wanted)) return false;
  created = std::move(missing);
  return true;
}

void StagedFolder::Claim::lock() {
  descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0 && errno == ENOTDIR)
    refuse("--out: {} is a file, where a folder is needed", folder.string());
  if (descriptor < 0) fail_output("cannot write {}: {}", folder.string(), std::strerror(errno));
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    created.clear();
    refuse("--out: another mlpviz is writing to {}", folder.string());
  }
}

StagedFolder::StagedFolder(const OutputSettings& output, std::string_view name, std::vector<fs::path> sources)
    : overwrite_(output.overwrite), sources_(std::move(sources)) {
  writing_to(output.out.value_or("runs"), [&] {
    if (output.out) {
      claim_.create(*output.out);
    } else {
      for (int number = 1; !claim_.create(fmt::format("runs/{}-{:03}", folder_name(name), number));) ++number;
    }
    claim_.lock();
    if (!overwrite_ && holds_more_than_a_draft(path())) {
      refuse("--out: {} is not empty; choose another folder, or replace its run with --overwrite",
             path().string());
    }
    earlier_ = files_of_earlier_run(path());
    for (const std::string& file : earlier_) check_not_a_source(path() / file);
    claim_.locked = true;
    remove_all(draft());  // that of a command that was killed
    create_directory(draft());
  });
}

fs::path StagedFolder::draft() const { return path() / kDraft; }

void StagedFolder::check_free(std::span<const std::string> names) const {
  for (const std::string& name : names) {
    const fs::path file = path() / name;
    const bool has_subfolder = fs::path(name).has_parent_path();
    const fs::file_status subfolder = symlink_status(file.parent_path());
    const bool subfolder_taken = has_subfolder && exists(subfolder) && !is_directory(subfolder);
    if (subfolder_taken || (exists(symlink_status(file)) && !earlier_.contains(name))) {
      refuse("--overwrite: {} is in the way, and mlpviz did not write it; move it, or choose another --out",
             (subfolder_taken ? file.parent_path() : file).string());
    }
  }
}

fs::path StagedFolder::place_for(const fs::path& file) const {
  return writing_to(file, [&] {
    const fs::path parent = weakly_canonical(absolute(file).parent_path());
    if (!is_directory(parent)) refuse("there is no folder {}", file.parent_path().string());
    if (is_directory(file)) refuse("{} is a folder", file.string());
    if (exists(file) && !overwrite_)
      refuse("{} exists; choose another name, or replace it with --overwrite", file.string());
    check_not_a_source(file);
    if (!equivalent(parent, path())) return file;
    check_free(std::vector{file.filename().string()});
    return draft() / file.filename();
  });
}

void StagedFolder::commit() {
  writing_to(path(), [&] {
    const std::set<std::string> written = files_under(draft());
    check_free(std::vector(written.begin(), written.end()));
    if (!swap_folders(written)) move_files(written);
  });
}

// Replaces the earlier run in one step, where the folder holds nothing else and can be renamed.
bool StagedFolder::swap_folders(const std::set<std::string>& written) {
  const fs::path folder = canonical(path());
  const bool working_in_it = !fs::current_path().lexically_relative(folder).string().starts_with("..");
  if (earlier_.empty() || working_in_it || !holds_only(folder, earlier_)) return false;

  write_file(draft() / kManifest, manifest_text(written));
  const fs::path aside = folder.parent_path() / fmt::format("{}-{}", kDraft, gettid());
  if (renameat2(AT_FDCWD, draft().c_str(), AT_FDCWD, aside.c_str(), RENAME_NOREPLACE) != 0) return false;
  std::error_code not_the_owner;
  permissions(aside, status(folder).permissions(), not_the_owner);
  if (renameat2(AT_FDCWD, aside.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) != 0) {
    rename(aside, draft());
    return false;
  }
  claim_.locked = false;  // the lock went aside with the earlier run
  remove(aside / kManifest);
  for (const std::string& name : earlier_) remove_with_empty_folder(aside / name);
  rmdir(aside.c_str());
  return true;
}

void StagedFolder::move_files(const std::set<std::string>& written) const {
  const auto list = [this](const std::set<std::string>& names) {
    write_file(draft() / kManifest, manifest_text(names));
    rename(draft() / kManifest, path() / kManifest);
  };
  // Should the command be killed from here on, the list still covers every file of both runs.
  std::set<std::string> both = earlier_;
  both.insert(written.begin(), written.end());
  list(both);
  for (const std::string& name : written) {
    create_directories((path() / name).parent_path());
    rename(draft() / name, path() / name);
  }
  for (const std::string& name : earlier_) {
    if (!written.contains(name)) remove_with_empty_folder(path() / name);
  }
  if (both != written) list(written);
}

void StagedFolder::check_not_a_source(const fs::path& file) const {
  std::error_code one_is_missing;
  for (const fs::path& source : sources_) {
    if (equivalent(file, source, one_is_missing)) {
      refuse("--overwrite would replace {}, which this command reads; choose another --out", file.string());
    }
  }
}

}  // namespace mlpviz
