// One command's hold on a folder, and the hidden draft in which it writes.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace mlpviz {

inline constexpr std::string_view kDraftFolder = ".mlpviz-draft";

// At its end it removes the draft, and the folders that it made if they are still empty.
class FolderClaim {
 public:
  FolderClaim() = default;
  FolderClaim(const FolderClaim&) = delete;
  FolderClaim& operator=(const FolderClaim&) = delete;
  ~FolderClaim();

  // Makes the folder, and says whether it is new.
  bool create(const std::filesystem::path& folder);

  // Makes the next free PARENT/NAME-001.
  void create_numbered(const std::filesystem::path& parent, std::string_view name);

  // Refuses a folder that another command holds. Removes the drafts of killed commands, in the folder and in
  // those beside it, and starts an empty one.
  void lock();

  // For when the folder has been exchanged with another, which is no longer ours to clean.
  void let_go() { locked_ = false; }

  const std::filesystem::path& path() const { return folder_; }
  std::filesystem::path draft() const;

 private:
  bool lock_against_other_machines();

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> created_;  // the deepest first
  int descriptor_ = -1;                         // of the folder
  int lock_file_ = -1;
  bool locked_ = false;
};

}  // namespace mlpviz
