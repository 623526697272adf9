// The state that lets unfinished work go on: one CBOR file that is replaced whole, and files that only grow.
// The CBOR file ends with its own checksum, and holds those of the others as far as they had come.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "io/files/checksum.h"
#include "io/files/json.h"
#include "io/store/staged_folder.h"

namespace mlpviz {

inline constexpr std::string_view kStateFile = "state.cbor";

// Stored work, as `resume` finds it. Nothing here changes the folder.
class SavedState {
 public:
  // `description` is run.json or sweep.json.
  SavedState(std::filesystem::path folder, std::string_view description);

  const std::filesystem::path& folder() const { return folder_; }
  bool is_unfinished() const { return place_ != folder_; }
  // That of the state, or else the folder's own.
  std::filesystem::path description() const { return place_ / description_; }

  // Reads the state, if there is one. Refuses one that is damaged, or that does not belong to its files.
  void read();

  // Removes a key from the state, and gives its value or null.
  Json take(const std::string& key);

  // Hands over the part of a growing file that the state covers, in blocks of `size` bytes and a rest.
  void read_blocks(const std::string& name, const std::function<void(std::string_view)>& take_block,
                   std::size_t size = 1 << 20) const;

  // To be called with the folder's lock, which a command that wrote meanwhile had held.
  void check_is_current() const;

 private:
  void check_files() const;
  std::filesystem::file_time_type time_written() const;

  std::filesystem::path folder_;
  std::string description_;
  std::filesystem::path place_;
  std::filesystem::file_time_type found_written_;
  Json document_ = Json::object();
};

// Keeps a command's state in its folder. Each command begins a new one, in the draft.
class StateWriter {
 public:
  // `text` is what the folder's `description` will be when the command ends.
  StateWriter(StagedFolder& folder, std::string_view description, std::string_view text);

  // Where the files will lie, for paths that lead from there.
  std::filesystem::path home() const { return folder_.path() / kStateFolder; }

  void append(const std::string& name, std::string_view bytes);

  // Takes the place of any earlier state. A new command's has nothing to lose, and waits for no disk.
  void begin(Json content);
  void save(Json content);

  // Gives the draft a copy of a growing file.
  void copy_to_draft(const std::string& name);

  // Gives the draft a state for the finished folder, which will hold the growing files of these names.
  void write_final(Json content, const Names& names);

 private:
  struct GrowingFile {
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream;
    std::uint64_t length = 0;
    Checksum checksum = {};

    Json extent() const { return {{"length", length}, {"checksum", checksum.text()}}; }
  };

  void write(Json content, bool durably);

  StagedFolder& folder_;
  std::filesystem::path place_;
  Names descriptions_;  // the checksums that the folder's description may have: the coming one first
  std::map<std::string, GrowingFile> files_;
};

}  // namespace mlpviz
