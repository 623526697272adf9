// Reads files up to a limit, and writes them whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace mlpviz {

// Refuses a file that cannot be read or is longer than `limit` bytes. "-" is standard input.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

// For a temporary name: no other call, in any running process, gives the same text.
std::string unique_suffix();

// The ending of a file that is being written, which a killed command leaves behind.
inline constexpr std::string_view kPartEnding = ".part";

// A file that appears under its name only once it is whole.
class WholeFile {
 public:
  explicit WholeFile(std::filesystem::path path);
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;
  ~WholeFile();

  void append(std::string_view bytes);
  void finish();

  // Where another program may write the content instead.
  const std::filesystem::path& draft() const { return draft_; }

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace mlpviz
