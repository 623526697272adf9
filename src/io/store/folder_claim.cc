#include "io/store/folder_claim.h"

#include <fcntl.h>
#include <glib.h>
#include <sys/file.h>
#include <unistd.h>

#include <cctype>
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

// Some network file systems keep every lock to one machine. So a draft bears its machine's name, and no
// other machine takes it for abandoned while it works in a folder beside it.
fs::path draft_in(const fs::path& folder) { return folder / kDraftFolder / g_get_host_name(); }

// NFS keeps a folder's lock to one machine, but shares that of a file which is open for writing.
fs::path lock_file_in(const fs::path& folder) { return folder / kDraftFolder / ".lock"; }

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
      remove(lock_file_in(*entry), not_ours);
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
  if (locked_) {
    remove_all(draft(), left_in_place);
    remove(lock_file_in(folder_), left_in_place);
  }
  if (lock_file_ >= 0) close(lock_file_);  // until then, NFS keeps the file under another name
  if (locked_) rmdir((folder_ / kDraftFolder).c_str());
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
  if (descriptor_ < 0 && errno == ENOTDIR) refuse("{} is a file, where a folder is needed", folder_.string());
  if (descriptor_ < 0) fail_output("cannot write {}: {}", folder_.string(), std::strerror(errno));
  if (!lock_against_writers(descriptor_) || !lock_against_other_machines()) {
    created_.clear();
    refuse("another mlpviz is writing to {}", folder_.string());
  }
  locked_ = true;
  remove_abandoned_drafts(folder_ / "..");
  for (const fs::path& abandoned : fs::directory_iterator(folder_ / kDraftFolder)) {
    if (abandoned != lock_file_in(folder_)) remove_all(abandoned);
  }
  create_directory(draft());
}

bool FolderClaim::lock_against_other_machines() {
  const fs::path drafts = folder_ / kDraftFolder;
  if (const fs::file_status found = symlink_status(drafts); exists(found) && !is_directory(found))
    remove(drafts);  // a link would lead to another's files
  create_directory(drafts);
  lock_file_ = open(lock_file_in(folder_).c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (lock_file_ < 0) fail_output("cannot write {}: {}", folder_.string(), std::strerror(errno));
  return flock(lock_file_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

fs::path FolderClaim::draft() const { return draft_in(folder_); }

}  // namespace mlpviz
