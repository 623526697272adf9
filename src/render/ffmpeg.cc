#include "render/ffmpeg.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "base/text.h"
#include "render/handles.h"

namespace mlpviz {
namespace {

[[noreturn]] void fail_to_start(int code) { fail_output("cannot start ffmpeg: {}", std::strerror(code)); }

pid_t spawn(std::vector<std::string>& arguments, int input, int messages) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
  // In a process group of its own it outlives Ctrl-C, and can close the video properly.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  pid_t process = 0;
  const int code = posix_spawnp(&process, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) fail_to_start(code);
  return process;
}

}  // namespace

void require_ffmpeg() {
  if (!Handle<char, g_free>(g_find_program_in_path("ffmpeg")))
    fail_output("--video needs the program ffmpeg, which is not on the PATH. On Debian: apt install ffmpeg");
}

Ffmpeg::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

Ffmpeg::Ffmpeg(std::vector<std::string> arguments) {
  require_ffmpeg();
  // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start(errno);
  input_.number = ends[0];
  const Descriptor far_end{ends[1]};
  messages_.number = memfd_create("ffmpeg-messages", MFD_CLOEXEC);
  if (messages_.number < 0) fail_to_start(errno);

  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y"});
  process_ = spawn(arguments, far_end.number, messages_.number);
}

Ffmpeg::~Ffmpeg() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  wait();
}

void Ffmpeg::feed(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(input_.number, bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent < 0) fail(wait());
    bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
}

void Ffmpeg::finish() {
  // ffmpeg 5 reports some failed writes and still exits with 0.
  if (const int status = wait(); status != 0 || lseek(messages_.number, 0, SEEK_END) > 0) fail(status);
}

int Ffmpeg::wait() {
  shutdown(input_.number, SHUT_WR);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(process_, &status, 0));
  process_ = 0;
  return status;
}

void Ffmpeg::fail(int status) const {
  std::array<char, 1000> start{};
  const ssize_t length = pread(messages_.number, start.data(), start.size(), 0);
  const std::string_view words = trimmed({start.data(), length > 0 ? static_cast<std::size_t>(length) : 0});
  const std::string ending = WIFSIGNALED(status) ? fmt::format("was ended by signal {}", WTERMSIG(status))
                             : status != 0       ? fmt::format("failed with status {}", WEXITSTATUS(status))
                                                 : "did not finish";
  fail_output("no video was written: ffmpeg {}{}{}", ending, words.empty() ? "" : ": ", words);
}

}  // namespace mlpviz
