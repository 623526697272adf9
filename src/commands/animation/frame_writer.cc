#include "commands/animation/frame_writer.h"

#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "io/files/files.h"
#include "io/render/pdf.h"
#include "io/render/png.h"
#include "io/render/rasterizer.h"
#include "io/render/svg.h"
#include "io/render/video.h"

namespace mlpviz {
namespace {

namespace fs = std::filesystem;

bool wants(const PictureSettings& pictures, Format format) {
  return std::ranges::contains(pictures.formats, format);
}

PixelSize size_of(const PictureSettings& pictures) { return {pictures.width, pictures.height}; }

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail_output("cannot make the folder {}: {}", folder.string(), error.message());
}

// Lets frames that were drawn in parallel pass in their order.
class Turnstile {
 public:
  // Does nothing once closed.
  void pass(std::size_t frame, const std::function<void()>& work) {
    std::unique_lock lock(mutex_);
    turned_.wait(lock, [&] { return closed_ || next_ == frame; });
    if (closed_) return;
    work();
    ++next_;
    turned_.notify_all();
  }

  // After a failure, no one must wait for a frame that never comes.
  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    turned_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable turned_;
  std::size_t next_ = 0;
  bool closed_ = false;
};

class FrameWriter {
 public:
  FrameWriter(std::size_t count, const FrameSource& source, const PictureSettings& pictures,
              const fs::path& folder, const Monitor& monitor)
      : count_(count), source_(source), pictures_(pictures), folder_(folder), monitor_(monitor) {
    if (folder.empty())
      pngs_.resize(count);
    else if (wants(pictures, Format::png) || wants(pictures, Format::svg))
      make_folder(folder / "frames");
    if (wants(pictures, Format::pdf)) pdf_.emplace(folder / kPdfName, size_of(pictures));
    if (pictures.video) start_video(*pictures.video);
  }

  // Each thread takes frames until none is left.
  void work() {
    try {
      std::optional<Rasterizer> rasterizer;
      if (video_ || wants(pictures_, Format::png)) rasterizer.emplace(size_of(pictures_));
      PngEncoder png;
      while (const std::optional<Job> job = next_job()) write(job->frame, job->drawing(), rasterizer, png);
    } catch (...) {
      failed_ = true;
      turnstile_.close();
      throw;
    }
  }

  WrittenFrames finish() {
    pngs_.resize(std::min(pngs_.size(), started_));
    WrittenFrames written{started_, {}, std::move(pngs_)};
    for (const Format format : pictures_.formats) {
      if (format == Format::pdf) continue;
      for (std::size_t frame = 0; frame < started_; ++frame)
        written.files.push_back(file_name(frame, format));
    }
    if (pdf_) {
      pdf_->finish();
      written.files.emplace_back(kPdfName);
    }
    if (video_) video_->finish();
    return written;
  }

 private:
  static constexpr std::string_view kPdfName = "frames.pdf";

  struct Job {
    std::size_t frame;
    Drawing drawing;
  };

  void start_video(const fs::path& path) {
    double rate = pictures_.fps;
    if (is_gif(path) && rate > kFastestGif) {
      rate = kFastestGif;
      monitor_.note(fmt::format("The GIF plays at {} frames a second, the most that viewers show.", rate));
    }
    if (path.has_parent_path()) make_folder(path.parent_path());
    video_.emplace(path, size_of(pictures_), rate, monitor_.stop, pictures_.seconds ? 0 : kHeldSeconds);
  }

  std::optional<Job> next_job() {
    const std::lock_guard lock(source_mutex_);
    if (failed_ || started_ == count_ || (started_ > 0 && !draws_all_ && monitor_.stop.stop_requested()))
      return {};
    monitor_.progress("Drawing", static_cast<double>(started_) / static_cast<double>(count_));
    const std::size_t frame = started_++;
    return Job{frame, source_(frame)};
  }

  void write(std::size_t frame, const Picture& picture, std::optional<Rasterizer>& rasterizer,
             PngEncoder& png) {
    const Pixels pixels = rasterizer ? rasterizer->paint(picture) : Pixels();
    if (wants(pictures_, Format::png)) keep_png(frame, png.encode(pixels));
    if (wants(pictures_, Format::svg))
      write_file(folder_ / file_name(frame, Format::svg), svg_of(picture, size_of(pictures_)));
    if (!pdf_ && !video_) return;
    const std::function<void()> add_to_video = video_ ? video_->prepare(pixels) : [] {};
    turnstile_.pass(frame, [&] {
      if (pdf_) pdf_->add_page(picture);
      add_to_video();
    });
  }

  void keep_png(std::size_t frame, std::string_view bytes) {
    if (folder_.empty())
      pngs_[frame] = bytes;
    else
      write_file(folder_ / file_name(frame, Format::png), bytes);
  }

  // All of one length, so that they sort.
  fs::path file_name(std::size_t frame, Format format) const {
    const std::size_t digits = std::max<std::size_t>(4, std::to_string(count_ - 1).size());
    return fmt::format("frames/{:0{}}.{}", frame, digits, name_of(format));
  }

  std::size_t count_;
  const FrameSource& source_;
  const PictureSettings& pictures_;
  const fs::path& folder_;
  const Monitor& monitor_;
  // Whoever has interrupted training still gets the usual few frames of it.
  bool draws_all_ = monitor_.stop.stop_requested() && count_ <= PictureSettings().frames;
  std::vector<std::string> pngs_;
  std::optional<PdfFile> pdf_;
  std::optional<VideoFile> video_;
  Turnstile turnstile_;
  std::mutex source_mutex_;
  std::size_t started_ = 0;
  std::atomic<bool> failed_ = false;
};

// Each thread holds two images and a mask, which for a poster on many cores would fill the memory. Under
// `ulimit -v`, its stack and its heap's reserve count too, and Pango aborts if it cannot start its own
// threads.
std::size_t affordable_threads(const PictureSettings& pictures) {
  constexpr double kBytes = 2e9;
  constexpr double kReservedBytes = 3e8;
  const double images = 9.0 * pictures.width * pictures.height;
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  const double threads =
      std::min(kBytes / images, static_cast<double>(address_space.rlim_cur) / (images + kReservedBytes));
  return static_cast<std::size_t>(std::max(1.0, threads));
}

}  // namespace

WrittenFrames write_frames(std::size_t count, const FrameSource& source, const PictureSettings& pictures,
                           const fs::path& folder, std::size_t threads, const Monitor& monitor) {
  if (count == 0) return {};
  FrameWriter writer(count, source, pictures, folder, monitor);
  const std::size_t team = std::min({count, threads, affordable_threads(pictures)});
  parallel_for(team, team, [&](std::size_t) { writer.work(); });
  WrittenFrames written = writer.finish();
  if (written.frames < count)
    monitor.note(
        fmt::format("Stopped after {} of {} frames.", grouped_text(written.frames), grouped_text(count)));
  return written;
}

}  // namespace mlpviz
