#pragma once

#include <sys/types.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace mlpviz {

// Throws OutputError unless ffmpeg is on the PATH.
void require_ffmpeg();

// One run of the ffmpeg program. Its failure is an OutputError with its own words; left unfinished, it is
// killed.
class Ffmpeg {
 public:
  explicit Ffmpeg(std::vector<std::string> arguments);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();

  void feed(std::span<const std::byte> bytes);
  void finish();

 private:
  struct Descriptor {
    int number = -1;
    ~Descriptor();
  };

  int wait();
  [[noreturn]] void fail(int status) const;

  Descriptor input_;
  Descriptor messages_;
  pid_t process_ = 0;
};

}  // namespace mlpviz
