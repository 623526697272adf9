#include "io/files/files.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace mlpviz {

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
  const auto refuse_unreadable = [&] {
    const int cause = errno;
    throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(cause)), cause);
  };
  const auto check_length = [&](std::uintmax_t length) {
    if (length > limit) refuse("{} is longer than the limit of {} bytes", path.string(), grouped_text(limit));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) refuse_unreadable();

  std::string bytes;
  std::error_code has_no_length;
  if (const std::uintmax_t length = std::filesystem::file_size(path, has_no_length); !has_no_length) {
    check_length(length);
    bytes.reserve(length);
  }
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    check_length(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) refuse_unreadable();
  return bytes;
}

std::string unique_suffix() {
  static std::atomic<std::uint64_t> calls = 0;
  return fmt::format("{}-{}", getpid(), calls++);
}

WholeFile::WholeFile(std::filesystem::path path)
    : path_(std::move(path)),
      draft_(path_.parent_path() /
             fmt::format(".{}.{}{}", path_.filename().string(), unique_suffix(), kPartEnding)),
      file_(std::fopen(draft_.c_str(), "wbe"), std::fclose) {
  if (!file_) fail();
}

WholeFile::~WholeFile() {
  if (!draft_.empty()) std::remove(draft_.c_str());
}

void WholeFile::append(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void WholeFile::finish() {
  if (std::fclose(file_.release()) != 0 || std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
  draft_.clear();
}

void WholeFile::fail() const { fail_output("cannot write {}: {}", path_.string(), std::strerror(errno)); }

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  WholeFile file(path);
  file.append(bytes);
  file.finish();
}

}  // namespace mlpviz
