// The part of binding.h that follows long work.
#include <chrono>
#include <future>
#include <mutex>

#include "binding.h"

namespace mlpviz::python {
namespace {

nb::object console(const char* function) { return nb::module_::import_("mlpviz._console").attr(function); }

// What the work has said, for the thread that may call Python.
class News {
 public:
  Monitor monitor(const std::stop_token& stop) {
    const auto note = [this](std::string_view text) {
      const std::lock_guard lock(mutex_);
      notes_.emplace_back(text);
    };
    const auto progress = [this](std::string_view task, double share) {
      const std::lock_guard lock(mutex_);
      progress_ = {std::string(task), share};
    };
    return {note, progress, stop};
  }

  Names take_notes() {
    const std::lock_guard lock(mutex_);
    return std::exchange(notes_, {});
  }

  std::pair<std::string, double> progress() {
    const std::lock_guard lock(mutex_);
    return progress_;
  }

 private:
  std::mutex mutex_;
  Names notes_;
  std::pair<std::string, double> progress_;
};

bool is_done_soon(const std::future<void>& work) {
  const nb::gil_scoped_release release;
  return work.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
}

}  // namespace

// Only the main thread hears of signals, and it could not look up from a long epoch. So another one works.
void wait_for(const Work& work) {
  News news;
  const std::stop_source stop;
  nb::object progress = nb::none();
  std::future<void> done = std::async(std::launch::async, work, news.monitor(stop.get_token()));
  const auto finish = [&] {
    if (!progress.is_none()) progress.attr("close")();
    for (const std::string& note : news.take_notes()) noting_monitor().note(note);
  };
  try {
    while (!is_done_soon(done)) {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (progress.is_none()) progress = console("Progress")();
      for (const std::string& note : news.take_notes()) progress.attr("note")(message_of(note));
      const auto [task, share] = news.progress();
      progress.attr("show")(task, share);
    }
  } catch (const nb::python_error&) {
    stop.request_stop();
    while (!is_done_soon(done)) {
    }
    finish();
    throw;
  }
  finish();
  done.get();
}

const Monitor& noting_monitor() {
  static const Monitor monitor{.note = [](std::string_view text) {
    const nb::gil_scoped_acquire acquire;
    console("note")(message_of(std::string(text)));
  }};
  return monitor;
}

}  // namespace mlpviz::python
