// Writes images as the frames of an MP4 or GIF file.
#pragma once

#include <filesystem>
#include <optional>

#include "io/files/files.h"
#include "io/render/ffmpeg.h"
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

  void add_frame(const Pixels& pixels);
  void finish();

 private:
  // A GIF's colours are known only after the last frame. Until then the frames wait on disk, not in memory.
  struct GifDrafts {
    explicit GifDrafts(const std::filesystem::path& path);
    WholeFile frames;
    WholeFile palette;
  };

  std::stop_token stop_;
  double held_seconds_;
  WholeFile file_;
  std::optional<GifDrafts> gif_;
  std::optional<Ffmpeg> encoder_;
};

// Writes a tiny video and removes it, so that an ffmpeg that cannot is an OutputError before the work.
void try_video(const std::filesystem::path& path);

}  // namespace mlpviz
