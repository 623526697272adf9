#include "io/render/ffmpeg.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "core/base/text.h"
#include "io/render/handles.h"

extern char** environ;  // POSIX leaves it to the program to declare this

namespace mlpviz {
namespace {

[[noreturn]] void fail_to_start(int code) { fail_output("cannot start ffmpeg: {}", std::strerror(code)); }

// Unlike a pipe, a socket can be written without the risk of SIGPIPE.
void open_socket_pair(int& near_end, int& far_end) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) fail_to_start(errno);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  near_end = ends[0];
  far_end = ends[1];
}

// Not with GSubprocess: to set a process group it forks, and it undoes the signals that `nohup` ignores.
pid_t spawn(std::vector<std::string>& arguments, int socket, int messages) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
  // In a process group of its own it outlives Ctrl-C, and can close the video properly.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  sigset_t none_blocked;
  sigemptyset(&none_blocked);
  posix_spawnattr_setsigmask(&attributes, &none_blocked);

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
    fail_output(
        "--video needs the program ffmpeg, which is not on the PATH, unless it is a .gif. On Debian: apt "
        "install ffmpeg");
}

Ffmpeg::Descriptor::~Descriptor() {
  if (number >= 0) close(number);
}

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, std::stop_token stop) : stop_(std::move(stop)) {
  require_ffmpeg();
  Descriptor far_socket;
  Descriptor far_messages;
  open_socket_pair(socket_.number, far_socket.number);
  open_socket_pair(messages_.number, far_messages.number);

  arguments.insert(arguments.begin(),
                   {"ffmpeg", "-nostdin", "-loglevel", "error", "-progress", "pipe:1", "-xerror", "-y"});
  process_ = spawn(arguments, far_socket.number, far_messages.number);
}

Ffmpeg::~Ffmpeg() {
  if (process_ == 0) return;
  kill(-process_, SIGKILL);  // its whole group, as it may be a script around the program
  waitpid(process_, nullptr, 0);
}

void Ffmpeg::feed(std::span<const std::byte> bytes) {
  last_heard_ = Clock::now();
  while (!bytes.empty()) {
    listen(true);
    const ssize_t sent = send(socket_.number, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno == EAGAIN) continue;
    if (sent < 0) fail(wait());
    last_heard_ = Clock::now();
    bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
}

void Ffmpeg::finish(const std::filesystem::path& output) {
  std::error_code missing;
  if (const int status = wait(); status != 0 || is_empty(output, missing) || missing) fail(status);
}

// Waits a moment for a sign of life. At work, ffmpeg reports twice a second.
void Ffmpeg::listen(bool until_it_reads) {
  using namespace std::chrono_literals;
  std::array sockets{
      pollfd{socket_.number, static_cast<short>(until_it_reads ? POLLIN | POLLOUT : POLLIN), 0},
      pollfd{messages_.number, POLLIN, 0}};
  poll(sockets.data(), sockets.size(), 50);
  std::array<char, 4096> report{};
  const ssize_t length = read(socket_.number, report.data(), report.size());
  if (length > 0) last_heard_ = Clock::now();
  read_messages();
  if (length == 0) std::this_thread::sleep_for(1ms);  // it has hung up, so poll no longer waits
  if (stop_.stop_requested() && Clock::now() > last_heard_ + 2s)
    throw SilentFfmpeg("no video was written: ffmpeg did not respond");
}

// Keeps their start. The rest is read too, or ffmpeg would wait for room to write it.
void Ffmpeg::read_messages() {
  constexpr std::size_t kKept = 1000;
  std::array<char, 4096> block{};
  const ssize_t length = read(messages_.number, block.data(), block.size());
  if (length > 0)
    first_messages_.append(block.data(),
                           std::min(static_cast<std::size_t>(length), kKept - first_messages_.size()));
}

int Ffmpeg::wait() {
  shutdown(socket_.number, SHUT_WR);
  last_heard_ = Clock::now();
  int status = 0;
  while (waitpid(process_, &status, WNOHANG) == 0) listen(false);
  process_ = 0;
  read_messages();
  return status;
}

void Ffmpeg::fail(int status) const {
  const std::string_view words = trimmed(first_messages_);
  const std::string ending = WIFSIGNALED(status) ? fmt::format("was ended by signal {}", WTERMSIG(status))
                             : status != 0       ? fmt::format("failed with status {}", WEXITSTATUS(status))
                                                 : "did not finish";
  fail_output("no video was written: ffmpeg {}{}{}", ending, words.empty() ? "" : ": ", words);
}

}  // namespace mlpviz
