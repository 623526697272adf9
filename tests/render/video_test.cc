#include "io/render/video.h"

#include <doctest/doctest.h>

#include "io/render/rasterizer.h"
#include "mlpviz/error.h"
#include "sample.h"
#include "support/scratch.h"
#include "support/tools.h"

namespace mlpviz::testing {
namespace {

constexpr PixelSize kOddSize{427, 241};

void write_video(const std::filesystem::path& path) {
  VideoFile video(path, kOddSize, 10);
  Rasterizer rasterizer(kOddSize);
  for (int frame = 0; frame < 5; ++frame) video.add_frame(rasterizer.paint(sample_picture(frame)));
  video.finish();
}

std::string probed(const std::filesystem::path& video, const std::string& entries) {
  return tool_output(
      {"ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries", entries, video});
}

Image fifth_frame(const std::filesystem::path& video) {
  const Scratch scratch;
  tool_output({"ffmpeg", "-i", video, "-vf", "select=eq(n\\,4),format=rgb24,crop=427:241:0:0", "-frames:v",
               "1", scratch / "frame.png"});
  return read_png(scratch / "frame.png");
}

std::ptrdiff_t files_in(const Scratch& scratch) {
  return std::distance(std::filesystem::directory_iterator(scratch.path()), {});
}

// While it lives, the PATH holds only the given script as ffmpeg, or nothing.
class FalseFfmpeg {
 public:
  explicit FalseFfmpeg(const std::string& script) : real_path_(g_getenv("PATH")) {
    if (!script.empty())
      permissions(folder_.write("ffmpeg", "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
    setenv("PATH", folder_.path().c_str(), 1);
  }
  ~FalseFfmpeg() { setenv("PATH", real_path_.c_str(), 1); }

 private:
  std::string real_path_;
  Scratch folder_;
};

TEST_CASE("an MP4 of an odd size is one that slide programs play, and holds its last frame" *
          needing("ffmpeg")) {
  const Scratch scratch;
  const std::filesystem::path video = scratch / "-take: 100%d.mp4";
  write_video(video);
  CHECK(probed(video, "stream=codec_name,width,height,pix_fmt,nb_read_frames") ==
        "h264,428,242,yuv420p,20\n");
  CHECK(probed(video, "stream=color_space,color_transfer,color_primaries") == "bt709,iec61966-2-1,bt709\n");
  CHECK(share_unlike(fifth_frame(video), painted(sample_picture(4), kOddSize)) < 0.002);
  CHECK(files_in(scratch) == 1);
}

TEST_CASE("a GIF has each frame once, and holds the last" * needing("ffmpeg")) {
  const Scratch scratch;
  const std::filesystem::path video = scratch / "take: 100%d.GIF";
  write_video(video);
  CHECK(probed(video, "stream=codec_name,width,height,nb_read_frames") == "gif,427,241,5\n");
  CHECK(probed(video, "packet=duration") == "10\n10\n10\n10\n150\n");
  CHECK(share_unlike(fifth_frame(video), painted(sample_picture(4), kOddSize)) == 0);
  CHECK(files_in(scratch) == 1);
}

TEST_CASE("when ffmpeg is missing or fails, the error says so and an earlier video stays") {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"", "not on the PATH"},
      {"echo no such encoder >&2; exit 1", "failed with status 1: no such encoder"},
      {"printf 'many words%999999s' . >&2; exit 1", "failed with status 1: many words"},
      {"kill -9 $$", "ended by signal 9"},
      {"exit 0", "did not finish"},
      {"/bin/cat >/dev/null; echo No space left on device >&2", "No space left on device"}};
  for (const auto& failure : cases) {
    const FalseFfmpeg ffmpeg(failure.first);
    for (const char* const name : {"a.mp4", "a.gif"}) {
      const Scratch scratch;
      const std::filesystem::path video = scratch.write(name, "earlier");
      CHECK_THROWS_WITH_AS(write_video(video), doctest::Contains(failure.second), OutputError);
      CHECK(read_file(video, 100) == "earlier");
      CHECK(files_in(scratch) == 1);
    }
  }
}

}  // namespace
}  // namespace mlpviz::testing
