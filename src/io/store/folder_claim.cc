#include "io/store/folder_claim.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <thread>

#include "core/base/error.h"

namespace mlpviz {
namespace {

namespace fs = std::filesystem;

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

// On a network file system a folder's lock may hold on one machine only. So a draft bears its machine's name,
// and no other machine takes it for abandoned.
fs::path draft_in(const fs::path& folder) { return folder / kDraftFolder / g_get_host_name(); }

int open_folder(const fs::path& folder) { return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); }

void remove_abandoned_drafts(const fs::path& parent) {
  std::error_code not_ours;
  for (fs::directory_iterator entry(parent, not_ours); entry != fs::directory_iterator();
       entry.increment(not_ours)) {
    const fs::path drafts = entry->path() / kDraftFolder;
    if (!exists(draft_in(*entry), not_ours) || is_symlink(drafts, not_ours)) continue;
    const int descriptor = open_folder(*entry);
    if (descriptor < 0) continue;
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0) {
      remove_all(draft_in(*entry), not_ours);
      rmdir(drafts.c_str());
    }
    close(descriptor);
  }
}

// A writer holds the lock alone. A shared one is that of a command which removes an abandoned draft.
bool lock_against_writers(int descriptor) {
  while (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (flock(descriptor, LOCK_SH | LOCK_NB) != 0) return false;
    flock(descriptor, LOCK_UN);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

}  // namespace

FolderClaim::~FolderClaim() {
  std::error_code left_in_place;
  if (locked_) remove_all(folder_ / kDraftFolder, left_in_place);
  for (const fs::path& made : created_) rmdir(made.c_str());  // only if it is still empty
  if (descriptor_ >= 0) close(descriptor_);
}

bool FolderClaim::create(const fs::path& folder) {
  folder_ = folder;
  std::vector<fs::path> missing;
  for (fs::path part = folder; !part.empty() && !exists(part); part = part.parent_path())
    missing.push_back(part);
  if (missing.empty() || !create_directories(folder)) return false;
  created_ = std::move(missing);
  return true;
}

void FolderClaim::create_numbered(const fs::path& parent, std::string_view name) {
  for (int number = 1; !create(parent / fmt::format("{}-{:03}", folder_name(name), number));) ++number;
}

void FolderClaim::lock() {
  descriptor_ = open_folder(folder_);
  if (descriptor_ < 0 && errno == ENOTDIR)
    refuse("--out: {} is a file, where a folder is needed", folder_.string());
  if (descriptor_ < 0) fail_output("cannot write {}: {}", folder_.string(), std::strerror(errno));
  if (!lock_against_writers(descriptor_)) {
    created_.clear();
    refuse("--out: another mlpviz is writing to {}", folder_.string());
  }
  locked_ = true;
  remove_abandoned_drafts(folder_ / "..");
  remove_all(folder_ / kDraftFolder);
  create_directories(draft());
}

fs::path FolderClaim::draft() const { return draft_in(folder_); }

}  // namespace mlpviz
