// Writes a command's output so that a failure loses no earlier run.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "io/store/folder_claim.h"

namespace mlpviz {

// Within an output folder, what `mlpviz resume` needs to go on. It is there while the work is unfinished.
inline constexpr std::string_view kStateFolder = "mlpviz-resume";

// How to go on, as a clause.
std::string resume_advice(const std::filesystem::path& folder);

// Refuses a folder that holds only the state of work that was killed, or is still going.
void check_has_results(const std::filesystem::path& folder);

// The files that mlpviz has listed as its own, as far as they are still plain files within the folder.
std::set<std::string> files_of_earlier_run(const std::filesystem::path& folder);

// A command's output folder. Files are written into `draft()`, and take their places only at `save()` or
// `commit()`; nothing else stays behind. An earlier run is untouched until the commit.
// The folder keeps a hidden list of the files that mlpviz wrote; no other file is ever replaced or removed.
class StagedFolder {
 public:
  // Claims `out`, or else the next free runs/NAME-001. `sources` are the files that the command reads.
  // Refuses a folder that is in use, one that is not empty without `overwrite`, and one whose earlier run
  // holds a source.
  StagedFolder(const std::optional<std::filesystem::path>& out, bool overwrite, std::string_view name,
               std::vector<std::filesystem::path> sources = {});

  // Claims the next free PARENT/NAME-001.
  StagedFolder(const std::filesystem::path& parent, std::string_view name);

  // Claims a folder to go on with its work, whose files the commit replaces.
  struct Resuming {};
  StagedFolder(Resuming, const std::filesystem::path& folder);

  ~StagedFolder();

  bool is_resumed() const { return resumed_; }
  const std::filesystem::path& path() const { return claim_.path(); }
  std::filesystem::path draft() const { return claim_.draft(); }

  // Refuses now, before the work, a name that another's file has taken.
  void check_free(std::span<const std::string> names) const;

  // Where in the draft to write a video that the user wants at `file`. If that lies outside the folder, the
  // commit copies it there. Refuses a file that exists without `overwrite`, or whose folder does not.
  std::filesystem::path place_for(const std::filesystem::path& file);

  // Writes, into the folder `into`, files that hold paths relative to `home`, where they will end up.
  using Writer = std::function<void(const std::filesystem::path& into, const std::filesystem::path& home)>;

  // Calls `writer` now, and again whenever the files go to a spare folder.
  void write_relative(Writer writer);

  // Makes the files so far outlast any end of the process, and says where they are. They are no whole
  // replacement for an earlier run, so beside one they wait in a spare folder, the next free runs/NAME-001.
  std::filesystem::path save();

  // Puts the draft's kStateFolder in place. Until `keep_state` or the commit, a failure undoes that.
  void install_state();
  void keep_state();

  // Where another's file has taken a name meanwhile, both are kept, and an OutputError says where ours is.
  // The state goes, unless the work is `unfinished`.
  void commit(bool unfinished = false);

 private:
  struct OutsideCopy {
    std::filesystem::path file;
    std::optional<std::filesystem::file_time_type> earlier;  // when the file that it may replace was written
  };

  void check_not_a_source(const std::filesystem::path& file) const;
  std::optional<std::filesystem::path> obstacle_to(const std::set<std::string>& names) const;
  bool swap_folders(const std::set<std::string>& written);
  void move_files(const std::set<std::string>& written);
  std::filesystem::path save_in_spare();
  void withdraw();
  void exchange_states();

  FolderClaim claim_;
  std::string name_;
  bool overwrite_ = false;
  bool resumed_ = false;
  bool has_lost_its_list_ = false;  // a resumed folder that was copied without hidden files
  bool state_is_on_trial_ = false;  // the earlier state, if there was one, waits in the draft
  std::vector<std::filesystem::path> sources_;
  std::set<std::string> earlier_;  // the earlier run's files, relative to the folder
  std::set<std::string> saved_;    // this command's, as far as they have taken their places
  Writer relative_writer_;
  std::optional<OutsideCopy> outside_copy_;
  std::unique_ptr<StagedFolder> spare_;
};

}  // namespace mlpviz
