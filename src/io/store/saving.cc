#include "io/store/saving.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <new>
#include <thread>

#include "core/base/error.h"

namespace mlpviz {

void save_before(const std::function<void()>& work, StagedFolder& folder, std::string_view what,
                 std::string_view advice, const Monitor& monitor) {
  if (folder.is_resumed()) return work();  // its state is saved, and its earlier files stay whole
  const std::filesystem::path home = folder.save();
  // A command that is killed cannot say so afterwards.
  if (home != folder.path())
    monitor.note(fmt::format("{} waits in {} until its folder is complete.", what, home.string()));
  const auto fail = [&](std::string_view cause) {
    if (monitor.stop.stop_requested()) folder.keep_state();  // the signal may have ended ffmpeg too
    fail_output("{}\n{} is kept in {}, without pictures{}.", cause, what, home.string(), advice);
  };
  try {
    work();
  } catch (const std::bad_alloc&) {
    fail("there is not enough memory; try a smaller --size or fewer --threads");
  } catch (const std::exception& failure) {
    fail(failure.what());
  }
}

void work_and_save(const std::function<bool(const std::stop_token&)>& work, const std::function<void()>& save,
                   double seconds, const std::stop_token& stop) {
  using Seconds = std::chrono::duration<double>;
  constexpr double kLeastWorkPerSave = 30;
  for (Seconds wait(seconds);;) {
    std::stop_source pause;
    const std::stop_callback pause_at_stop(stop, [&] { pause.request_stop(); });
    const std::jthread timer([&pause, wait](const std::stop_token& cancelled) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(lock, cancelled, wait, [] { return false; });
      pause.request_stop();
    });
    if (work(pause.get_token())) return;
    const bool is_last = stop.stop_requested();
    const auto start = std::chrono::steady_clock::now();
    save();
    if (is_last) return;
    wait = std::max(Seconds(seconds), kLeastWorkPerSave * Seconds(std::chrono::steady_clock::now() - start));
  }
}

}  // namespace mlpviz
