#include "io/render/video.h"

#include <fmt/format.h>

#include <bit>

#include "core/base/error.h"
#include "core/base/text.h"

namespace mlpviz {
namespace {

// Splits `options` at blanks, and puts the next of `files` in the place of each "FILE".
std::vector<std::string> ffmpeg_arguments(std::string_view options,
                                          const std::vector<const WholeFile*>& files) {
  std::vector<std::string> arguments;
  auto file = files.begin();
  // Without "file:", a name with a colon would be read as a protocol.
  for (const std::string_view word : split(options, " "))
    arguments.push_back(word == "FILE" ? "file:" + (*file++)->draft().string() : std::string(word));
  return arguments;
}

std::string raw_input(PixelSize size, double frames_per_second) {
  return fmt::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0",
                     std::endian::native == std::endian::little ? "bgr0" : "0rgb", size.width, size.height,
                     frames_per_second);
}

// Slide programs want H.264 in yuv420p, which has only even sizes: an odd one repeats its last row or column.
std::string mp4_output(PixelSize size, double held_seconds) {
  const int right = size.width % 2;
  const int bottom = size.height % 2;
  const std::string evened =
      right + bottom == 0
          ? ""
          : fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", right, bottom);
  return fmt::format(
      "-vf {}scale=out_color_matrix=bt709,format=yuv420p,tpad=stop_mode=clone:stop_duration={},"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
      "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4 FILE",
      evened, held_seconds);
}

}  // namespace

bool is_gif(const std::filesystem::path& path) { return lowercase(path.extension().string()) == ".gif"; }

VideoFile::GifDrafts::GifDrafts(const std::filesystem::path& path)
    : frames(path.string() + ".mov"), palette(path.string() + ".png") {}

VideoFile::VideoFile(const std::filesystem::path& path, PixelSize size, double frames_per_second,
                     const std::stop_token& stop, double held_seconds)
    : stop_(stop), held_seconds_(held_seconds), file_(path) {
  const std::string input = raw_input(size, frames_per_second);
  if (is_gif(path)) {
    gif_.emplace(path);
    encoder_.emplace(
        ffmpeg_arguments(
            input + " -c:v qtrle -pix_fmt rgb24 -f mov FILE -vf palettegen -c:v png -f image2pipe FILE",
            {&gif_->frames, &gif_->palette}),
        stop);
  } else {
    encoder_.emplace(ffmpeg_arguments(input + " " + mp4_output(size, held_seconds), {&file_}), stop);
  }
}

void VideoFile::add_frame(const Pixels& pixels) { encoder_->feed(std::as_bytes(pixels.values)); }

void VideoFile::finish() {
  encoder_->finish(gif_ ? gif_->frames.draft() : file_.draft());
  if (gif_) {
    const std::string options = fmt::format(
        "-f mov -i FILE -f png_pipe -i FILE -lavfi paletteuse=dither=none:diff_mode=rectangle "
        "-final_delay {} -f gif FILE",
        held_seconds_ > 0 ? held_seconds_ * 100 : -1);
    Ffmpeg(ffmpeg_arguments(options, {&gif_->frames, &gif_->palette, &file_}), stop_).finish(file_.draft());
  }
  file_.finish();
}

void try_video(const std::filesystem::path& path) {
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
    fail_output("--video: a trial failed, so nothing was trained or drawn.{}\n{}",
                is_gif(path) ? "" : " An .mp4 needs an ffmpeg with the encoder libx264; a .gif does not.",
                failure.what());
  }
}

}  // namespace mlpviz
