// Runs the ffmpeg program, and feeds it frames.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "mlpviz/error.h"

namespace mlpviz {

// Throws OutputError unless ffmpeg is on the PATH.
void require_ffmpeg();

// After a stop, ffmpeg may still close its file, but is not waited for once it has gone silent.
class SilentFfmpeg : public OutputError {
 public:
  using OutputError::OutputError;
};

// One run of the ffmpeg program. Its failure is an OutputError with its own words; left unfinished, it is
// killed.
class Ffmpeg {
 public:
  Ffmpeg(std::vector<std::string> arguments, std::stop_token stop);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();

  void feed(std::span<const std::byte> bytes);

  // It must end with status 0, and have written something into `output`.
  void finish(const std::filesystem::path& output);

 private:
  struct Descriptor {
    int number = -1;
    ~Descriptor();
  };

  using Clock = std::chrono::steady_clock;

  void listen(bool until_it_reads);
  void read_messages();
  int wait();
  [[noreturn]] void fail(int status) const;

  std::stop_token stop_;
  Clock::time_point last_heard_;
  Descriptor socket_;  // frames go in, and reports of progress come out
  Descriptor messages_;
  std::string first_messages_;
  pid_t process_ = 0;
};

}  // namespace mlpviz
