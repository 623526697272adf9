#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/settings.h"

namespace mlpviz {

// A command's output folder. Files are written into `draft()`, and take their places only at `commit()`.
// Until then an earlier run is untouched, and without a commit nothing stays behind.
// The folder keeps a hidden list of the files that mlpviz wrote; no other file is ever replaced or removed.
class StagedFolder {
 public:
  // Claims `output.out`, or else the next free runs/NAME-001. `sources` are the files that the command reads.
  // Refuses a folder that is in use, one that is not empty without `overwrite`, and one whose earlier run
  // holds a source.
  StagedFolder(const OutputSettings& output, std::string_view name,
               std::vector<std::filesystem::path> sources = {});

  const std::filesystem::path& path() const { return claim_.folder; }
  std::filesystem::path draft() const;

  // Refuses now, before the work, what `commit` would: a name that another's file has taken.
  void check_free(std::span<const std::string> names) const;

  // Where to write a file, like a video, that the user wants at `file`: in the draft if that lies in the
  // folder. Refuses a file that exists without `overwrite`, or whose folder does not.
  std::filesystem::path place_for(const std::filesystem::path& file) const;

  void commit();

  bool has_earlier_run() const { return !earlier_.empty(); }

 private:
  // Holds the folder against other commands, and removes the draft and the empty folders that it made.
  struct Claim {
    Claim() = default;
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

    bool create(const std::filesystem::path& wanted);
    void lock();

    std::filesystem::path folder;
    std::vector<std::filesystem::path> created;  // the deepest first
    int descriptor = -1;
    bool locked = false;
  };

  void check_not_a_source(const std::filesystem::path& file) const;
  bool swap_folders(const std::set<std::string>& written);
  void move_files(const std::set<std::string>& written) const;

  Claim claim_;
  bool overwrite_;
  std::vector<std::filesystem::path> sources_;
  std::set<std::string> earlier_;  // the earlier run's files, relative to the folder
};

}  // namespace mlpviz
