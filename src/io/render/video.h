// Writes images as the frames of an MP4 or GIF file.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "io/files/files.h"
#include "io/render/ffmpeg.h"
#include "io/render/gif.h"
#include "io/render/pixels.h"

namespace mlpviz {

// Browsers play a GIF that asks for more frames a second than this slowly.
inline constexpr double kFastestGif = 50;

inline constexpr double kHeldSeconds = 1.5;

bool is_gif(const std::filesystem::path& path);

// A GIF or else an MP4 file, which holds its last frame for a moment. It appears once it is finished.
class VideoFile {
 public:
  VideoFile(const std::filesystem::path& path, PixelSize size, double frames_per_second,
            const std::stop_token& stop = {}, double held_seconds = kHeldSeconds);

  // Does on the calling thread what needs no other frame. The result adds the frame; it must be called in the
  // frames' order, and while the pixels live.
  std::function<void()> prepare(const Pixels& pixels);
  void add_frame(const Pixels& pixels) { prepare(pixels)(); }
  void finish();

 private:
  void add_to_gif(const Pixels& pixels);
  double usual_delay() const;

  double frames_per_second_;
  double held_seconds_;
  WholeFile file_;
  std::optional<Ffmpeg> ffmpeg_;
  std::optional<GifEncoder> gif_;
  std::size_t gif_frames_ = 0;
  std::string last_gif_frame_;  // its delay comes before it, and depends on whether another follows
};

// For an MP4, writes a tiny one and removes it, so that an ffmpeg that cannot is an OutputError before the
// work.
void try_video(const std::filesystem::path& path);

}  // namespace mlpviz
