#include "io/render/video.h"

#include <doctest/doctest.h>

#include <map>

#include "core/base/random.h"
#include "io/render/rasterizer.h"
#include "io/render/yuv.h"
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

TEST_CASE("a GIF of a few colours is exact, in noise and between long runs, and keeps its rate" *
          needing("ffmpeg")) {
  constexpr PixelSize kSize{301, 200};
  const Scratch scratch;
  VideoFile video(scratch / "a.gif", kSize, 30, {}, 0);
  Random random(1, Stream::weights);
  std::vector<std::uint32_t> pixels(std::size_t{kSize.width} * kSize.height);
  std::string expected;
  // Colours and changed pixels: none, one, all, and a few.
  for (const auto& [colors, changes] :
       {std::pair(2U, 0), {2U, 1}, {216U, 200'000}, {216U, 0}, {5U, 300}, {30U, 9'000}}) {
    for (int change = 0; change < changes; ++change) {
      const auto color = static_cast<std::uint32_t>(random.below(colors));
      pixels[random.below(pixels.size())] = 51 * (color % 6 << 16 | color / 6 % 6 << 8 | color / 36);
    }
    video.add_frame({kSize, pixels});
    for (const std::uint32_t pixel : pixels)
      expected += {static_cast<char>(pixel >> 16), static_cast<char>(pixel >> 8), static_cast<char>(pixel)};
  }
  video.finish();
  tool_output({"ffmpeg", "-i", scratch / "a.gif", "-fps_mode", "passthrough", "-pix_fmt", "rgb24",
               scratch / "seen.rgb"});
  CHECK((read_file(scratch / "seen.rgb", 10'000'000) == expected));
  CHECK(probed(scratch / "a.gif", "packet=duration") == "3\n4\n3\n3\n4\n3\n");
}

TEST_CASE("colours become those that BT.709 lists for the colour bars") {
  // White, yellow, cyan, green, magenta, red, blue and black, each with its Y, Cb and Cr.
  const std::map<std::uint32_t, std::vector<std::uint8_t>> bars{
      {0xffffff, {235, 128, 128}}, {0xffff00, {219, 16, 138}}, {0x00ffff, {188, 154, 16}},
      {0x00ff00, {173, 42, 26}},   {0xff00ff, {78, 214, 230}}, {0xff0000, {63, 102, 240}},
      {0x0000ff, {32, 240, 118}},  {0x000000, {16, 128, 128}}};
  for (const auto& [color, yuv] : bars) {
    std::vector<std::uint8_t> expected(40, yuv[0]);
    for (const std::uint8_t chroma : {yuv[1], yuv[2]}) expected.insert(expected.end(), 10, chroma);
    CHECK(yuv_of({{19, 1}, std::vector(19, color)}) == expected);
  }
}

TEST_CASE(
    "when ffmpeg is missing or fails, the error says so, an earlier video stays, and a GIF can be made") {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"", "not on the PATH"},
      {"echo no such encoder >&2; exit 1", "failed with status 1: no such encoder"},
      {"printf 'many words%999999s' . >&2; exit 1", "failed with status 1: many words"},
      {"kill -9 $$", "ended by signal 9"},
      {"exit 0", "did not finish"},
      {"/bin/cat >/dev/null; echo No space left on device >&2", "No space left on device"}};
  for (const auto& failure : cases) {
    const FalseFfmpeg ffmpeg(failure.first);
    const Scratch scratch;
    const std::filesystem::path video = scratch.write("a.mp4", "earlier");
    CHECK_THROWS_WITH_AS(write_video(video), doctest::Contains(failure.second), OutputError);
    CHECK(read_file(video, 100) == "earlier");
    CHECK(files_in(scratch) == 1);
    write_video(scratch / "a.gif");
    CHECK(read_file(scratch / "a.gif", 1'000'000).starts_with("GIF89a"));
  }
}

}  // namespace
}  // namespace mlpviz::testing
