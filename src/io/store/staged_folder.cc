#include "io/store/staged_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <utility>

#include "io/files/files.h"
#include "io/files/glib_text.h"
#include "io/files/json.h"

namespace mlpviz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kManifest = ".mlpviz-files";

// In one step. POSIX has no call for it, and not every file system can.
bool exchange_folders([[maybe_unused]] const fs::path& one, [[maybe_unused]] const fs::path& other) {
#if defined(RENAME_EXCHANGE)
  return renameat2(AT_FDCWD, one.c_str(), AT_FDCWD, other.c_str(), RENAME_EXCHANGE) == 0;
#elif defined(RENAME_SWAP)
  return renamex_np(one.c_str(), other.c_str(), RENAME_SWAP) == 0;
#else
  return false;
#endif
}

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
    const fs::path name = entry.path().lexically_relative(folder);
    if (!entry.is_directory() && *name.begin() != kStateFolder && name.extension() != kPartEnding)
      names.insert(name.string());
  }
  return names;
}

bool holds_more_than_a_draft(const fs::path& folder) {
  return std::any_of(fs::directory_iterator(folder), {},
                     [](const auto& entry) { return entry.path().filename() != kDraftFolder; });
}

// Whether nothing but these files, their folders and our hidden ones are there.
bool holds_only(const fs::path& folder, const std::set<std::string>& names) {
  return std::all_of(fs::recursive_directory_iterator(folder), {}, [&](const fs::directory_entry& entry) {
    const fs::path name = entry.path().lexically_relative(folder);
    if (*name.begin() == kDraftFolder || *name.begin() == kStateFolder || name == kManifest ||
        names.contains(name))
      return true;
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

std::optional<fs::file_time_type> time_written(const fs::path& file) {
  return exists(file) ? std::optional(last_write_time(file)) : std::nullopt;
}

bool have_same_bytes(const fs::path& one, const fs::path& other) {
  if (!is_regular_file(one) || !is_regular_file(other) || file_size(one) != file_size(other)) return false;
  return read_file(one, file_size(one)) == read_file(other, file_size(other));
}

// Makes an empty file under the first free one of NAME.EXT, NAME-2.EXT and so on.
fs::path reserve_name_like(const fs::path& wanted) {
  fs::path file = wanted;
  for (int number = 2;; ++number) {
    if (const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        descriptor >= 0) {
      close(descriptor);
      return file;
    }
    if (errno != EEXIST) fail_output("cannot write {}: {}", file.string(), std::strerror(errno));
    file.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  }
}

// Copies the folder's file of that name to `wanted`, where it replaces only a file written at `earlier`.
void copy_beside_others(const fs::path& folder, const fs::path& wanted,
                        std::optional<fs::file_time_type> earlier) {
  writing_to(wanted, [&] {
    const WholeFile copy(wanted);
    copy_file(folder / wanted.filename(), copy.draft(), fs::copy_options::overwrite_existing);
    const fs::path file = earlier && time_written(wanted) == earlier ? wanted : reserve_name_like(wanted);
    rename(copy.draft(), file);
    if (file != wanted)
      fail_output("{} has appeared meanwhile, and stays. This command's video is kept as {}.",
                  wanted.string(), file.string());
  });
}

}  // namespace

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

std::string resume_advice(const fs::path& folder) {
  const bool is_plain = folder.native().find_first_of(" \t\n'\"\\$`&|;<>()*?[]{}!#~") == std::string::npos;
  return fmt::format("`mlpviz resume {}` goes on with it",
                     is_plain ? folder.native() : taken_from_glib(g_shell_quote(folder.c_str())));
}

void check_has_results(const fs::path& folder) {
  std::error_code unreadable;
  if (exists(folder / kStateFolder, unreadable) && !exists(folder / "summary.json", unreadable))
    refuse("{} is unfinished; {}", folder.string(), resume_advice(folder));
}

StagedFolder::StagedFolder(const std::optional<fs::path>& out, bool overwrite, std::string_view name,
                           std::vector<fs::path> sources)
    : name_(name), overwrite_(overwrite), sources_(std::move(sources)) {
  writing_to(out.value_or("runs"), [&] {
    if (out) {
      claim_.create(*out);
    } else {
      claim_.create_numbered("runs", name);
    }
    with_context("--out", [&] { claim_.lock(); });
    if (!overwrite_ && exists(path() / kStateFolder)) {
      refuse("--out: {} is not empty, and its work is unfinished; {}, and --overwrite starts anew",
             path().string(), resume_advice(path()));
    }
    if (!overwrite_ && holds_more_than_a_draft(path())) {
      refuse("--out: {} is not empty; choose another folder, or replace its run with --overwrite",
             path().string());
    }
    earlier_ = files_of_earlier_run(path());
    for (const std::string& file : earlier_) check_not_a_source(path() / file);
  });
}

StagedFolder::StagedFolder(const fs::path& parent, std::string_view name) : name_(name) {
  claim_.create_numbered(parent, name);
  claim_.lock();
}

StagedFolder::StagedFolder(Resuming, const fs::path& folder)
    : name_("resumed"), overwrite_(true), resumed_(true) {
  writing_to(folder, [&] {
    claim_.create(folder);
    claim_.lock();
    earlier_ = files_of_earlier_run(path());
    has_lost_its_list_ = earlier_.empty() && exists(path() / "summary.json");
  });
}

StagedFolder::~StagedFolder() {
  try {
    if (state_is_on_trial_) exchange_states();
  } catch (const fs::filesystem_error&) {  // then the new state stays
  }
}

// Between the folder and its draft. Either may lack one.
void StagedFolder::exchange_states() {
  const fs::path placed = path() / kStateFolder;
  const fs::path drafted = draft() / kStateFolder;
  if (exchange_folders(placed, drafted)) return;
  const fs::path aside = draft() / kDraftFolder;
  if (exists(symlink_status(placed))) rename(placed, aside);
  if (exists(symlink_status(drafted))) rename(drafted, placed);
  if (exists(symlink_status(aside))) rename(aside, drafted);
}

void StagedFolder::install_state() {
  writing_to(path(), [&] { exchange_states(); });
  state_is_on_trial_ = true;
}

void StagedFolder::keep_state() {
  state_is_on_trial_ = false;
  writing_to(path(), [&] { remove_all(draft() / kStateFolder); });
}

std::optional<fs::path> StagedFolder::obstacle_to(const std::set<std::string>& names) const {
  for (const std::string& name : names) {
    fs::path file = path() / name;
    const fs::file_status subfolder = symlink_status(file.parent_path());
    if (fs::path(name).has_parent_path() && exists(subfolder) && !is_directory(subfolder))
      return file.parent_path();
    if (has_lost_its_list_ && is_regular_file(symlink_status(file))) continue;
    if (exists(symlink_status(file)) && !earlier_.contains(name) && !saved_.contains(name)) return file;
  }
  return std::nullopt;
}

void StagedFolder::check_free(std::span<const std::string> names) const {
  if (const auto obstacle = obstacle_to({names.begin(), names.end()})) {
    if (resumed_) refuse("{} is in the way, and mlpviz did not write it; move it", obstacle->string());
    refuse("--overwrite: {} is in the way, and mlpviz did not write it; move it, or choose another --out",
           obstacle->string());
  }
}

fs::path StagedFolder::place_for(const fs::path& file) {
  return writing_to(file, [&] {
    const fs::path parent = weakly_canonical(absolute(file).parent_path());
    if (!is_directory(parent)) refuse("there is no folder {}", file.parent_path().string());
    if (is_directory(file)) refuse("{} is a folder", file.string());
    if (exists(file) && !overwrite_)
      refuse("{} exists; choose another name, or replace it with --overwrite", file.string());
    check_not_a_source(file);
    check_free(std::vector{file.filename().string()});
    if (!equivalent(parent, path())) {
      const WholeFile fails_now_if_unwritable(file);
      const bool is_anothers = resumed_ && !have_same_bytes(file, path() / file.filename());
      outside_copy_ = {file, is_anothers ? std::nullopt : time_written(file)};
    }
    return draft() / file.filename();
  });
}

void StagedFolder::write_relative(Writer writer) {
  relative_writer_ = std::move(writer);
  relative_writer_(draft(), path());
}

fs::path StagedFolder::save() {
  return writing_to(path(), [&] {
    const std::set<std::string> written = files_under(draft());
    const bool replaces = !earlier_.empty() || exists(draft() / kStateFolder);
    if (spare_ || replaces || obstacle_to(written)) return save_in_spare();
    move_files(written);
    return path();
  });
}

void StagedFolder::commit(bool unfinished) {
  keep_state();
  Names surprises;
  fs::path home = path();
  writing_to(path(), [&] {
    const std::set<std::string> written = files_under(draft());
    if (const auto obstacle = obstacle_to(written)) {
      home = save_in_spare();
      withdraw();
      surprises.push_back(
          fmt::format("{} has appeared meanwhile, and stays. This command's files are kept in {}.",
                      obstacle->string(), home.string()));
      return;
    }
    if (unfinished || resumed_ || !swap_folders(written)) move_files(written);
    if (spare_) spare_->withdraw();
  });
  spare_.reset();
  try {
    if (outside_copy_) copy_beside_others(home, outside_copy_->file, outside_copy_->earlier);
  } catch (const OutputError& failure) {
    surprises.push_back(
        fmt::format("{}\nThe other files, and the video too, are in {}.", failure.what(), home.string()));
  }
  if (!unfinished && exists(path() / kStateFolder)) writing_to(path(), [&] { exchange_states(); });
  if (!surprises.empty()) fail_output("{}", fmt::join(surprises, "\n"));
}

fs::path StagedFolder::save_in_spare() {
  try {
    if (!spare_) spare_ = std::make_unique<StagedFolder>("runs", name_);
  } catch (const fs::filesystem_error&) {  // with --out, the working folder need not be writable
    spare_ = std::make_unique<StagedFolder>(path(), name_);
  }
  const auto copy_from = [&](const fs::path& folder, const std::set<std::string>& names) {
    for (const std::string& name : names) {
      if (spare_->saved_.contains(name)) continue;
      create_directories((spare_->draft() / name).parent_path());
      copy_file(folder / name, spare_->draft() / name, fs::copy_options::overwrite_existing);
    }
  };
  copy_from(path(), saved_);
  copy_from(draft(), files_under(draft()));
  if (relative_writer_) relative_writer_(spare_->draft(), spare_->path());
  return spare_->save();
}

// Takes back what was saved here, now that it is safe elsewhere.
void StagedFolder::withdraw() {
  if (saved_.empty()) return;
  for (const std::string& name : std::exchange(saved_, {})) remove_with_empty_folder(path() / name);
  remove(path() / kManifest);
}

// Replaces the earlier run in one step, where the folder holds nothing else and can be renamed.
bool StagedFolder::swap_folders(const std::set<std::string>& written) {
  const fs::path folder = canonical(path());
  const bool working_in_it = !fs::current_path().lexically_relative(folder).string().starts_with("..");
  if (earlier_.empty() || working_in_it || !holds_only(folder, earlier_)) return false;

  write_file(draft() / kManifest, manifest_text(written));
  const fs::path aside = folder.parent_path() / fmt::format("{}-{}", kDraftFolder, unique_suffix());
  if (std::rename(draft().c_str(), aside.c_str()) != 0) return false;
  std::error_code not_the_owner;
  permissions(aside, status(folder).permissions(), not_the_owner);
  if (!exchange_folders(aside, folder)) {
    rename(aside, draft());
    return false;
  }
  claim_.let_go();  // the lock went aside with the earlier run
  remove_all(aside / kDraftFolder);
  remove_all(aside / kStateFolder);
  remove(aside / kManifest);
  for (const std::string& name : earlier_) remove_with_empty_folder(aside / name);
  rmdir(aside.c_str());
  return true;
}

void StagedFolder::move_files(const std::set<std::string>& written) {
  const auto list = [this](const std::set<std::string>& names) {
    write_file(draft() / kManifest, manifest_text(names));
    rename(draft() / kManifest, path() / kManifest);
  };
  // Should the command be killed from here on, the list still covers every file of both runs.
  saved_.insert(written.begin(), written.end());
  std::set<std::string> both = earlier_;
  both.insert(saved_.begin(), saved_.end());
  list(both);
  for (const std::string& name : written) {
    create_directories((path() / name).parent_path());
    rename(draft() / name, path() / name);
  }
  for (const std::string& name : earlier_) {
    if (!written.contains(name)) remove_with_empty_folder(path() / name);
  }
  if (both != saved_) list(saved_);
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
