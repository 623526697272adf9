#include "io/render/video.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"
#include "io/render/yuv.h"

namespace mlpviz {
namespace {

// Slide programs want H.264 in yuv420p.
std::vector<std::string> mp4_arguments(PixelSize size, double frames_per_second, double held_seconds,
                                       const std::filesystem::path& file) {
  const std::string options = fmt::format(
      "-f rawvideo -pixel_format yuv420p -video_size {}x{} -framerate {} -i pipe:0 "
      "-vf tpad=stop_mode=clone:stop_duration={},"
      "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
      "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4",
      evened(size).width, evened(size).height, frames_per_second, held_seconds);
  std::vector<std::string> arguments;
  for (const std::string_view word : split(options, " ")) arguments.emplace_back(word);
  // Without "file:", a name with a colon would be read as a protocol.
  arguments.push_back("file:" + file.string());
  return arguments;
}

}  // namespace

bool is_gif(const std::filesystem::path& path) { return lowercase(path.extension().string()) == ".gif"; }

VideoFile::VideoFile(const std::filesystem::path& path, PixelSize size, double frames_per_second,
                     const std::stop_token& stop, double held_seconds)
    : frames_per_second_(frames_per_second), held_seconds_(held_seconds), file_(path) {
  if (is_gif(path))
    file_.append(gif_.emplace(size).header());
  else
    ffmpeg_.emplace(mp4_arguments(size, frames_per_second, held_seconds, file_.draft()), stop);
}

std::function<void()> VideoFile::prepare(const Pixels& pixels) {
  if (gif_) return [this, pixels] { add_to_gif(pixels); };
  return [this, planes = yuv_of(pixels)] { ffmpeg_->feed(std::as_bytes(std::span(planes))); };
}

// Of the last frame so far. A GIF counts in hundredths of a second, and their rounding must not add up.
double VideoFile::usual_delay() const {
  const auto end_of = [&](std::size_t frames) {
    return std::round(100 * static_cast<double>(frames) / frames_per_second_);
  };
  return end_of(gif_frames_) - end_of(gif_frames_ - 1);
}

void VideoFile::add_to_gif(const Pixels& pixels) {
  if (gif_frames_ > 0) file_.append(gif_->delay(usual_delay()) + last_gif_frame_);
  last_gif_frame_ = gif_->frame(pixels);
  ++gif_frames_;
}

void VideoFile::finish() {
  if (gif_) {
    const double delay = held_seconds_ > 0 ? 100 * held_seconds_ : usual_delay();
    file_.append(gif_->delay(delay) + last_gif_frame_ + GifEncoder::trailer());
  } else {
    ffmpeg_->finish(file_.draft());
  }
  file_.finish();
}

void try_video(const std::filesystem::path& path) {
  if (is_gif(path)) return;
  require_ffmpeg();
  constexpr PixelSize kSize{16, 16};
  const std::vector<std::uint32_t> black(std::size_t{kSize.width} * kSize.height);
  const std::stop_source impatient;
  impatient.request_stop();
  try {
    VideoFile video(path, kSize, 1, impatient.get_token());
    video.add_frame({kSize, black});
    video.finish();
    remove(path);
  } catch (const SilentFfmpeg&) {  // it may only be slow to start
  } catch (const OutputError& failure) {
    fail_output(
        "--video: a trial failed, so nothing was trained or drawn. An .mp4 needs an ffmpeg with the encoder "
        "libx264; a .gif does not.\n{}",
        failure.what());
  }
}

}  // namespace mlpviz
