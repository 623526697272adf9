#include "commands/animation/frame_writer.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "io/files/files.h"
#include "mlpviz/error.h"
#include "mlpviz/picture_files.h"
#include "support/scratch.h"

namespace mlpviz::testing {
namespace {

const PictureSettings kAllFormats = [] {
  PictureSettings pictures{{.width = 64, .height = 36}};
  pictures.formats = {Format::png, Format::svg, Format::pdf};
  return pictures;
}();

Drawing numbered(std::size_t frame) {
  return [frame] {
    return Picture{64, 36, {255, 255, 255}, {}, {Text{std::to_string(frame), {4, 18}, {}, {}}}};
  };
}

std::vector<std::filesystem::path> files_under(const Scratch& scratch) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path())) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(scratch.path()));
  }
  return files;
}

TEST_CASE("the files are those listed, and the same on any number of threads") {
  const Scratch alone;
  const Scratch shared;
  const WrittenFrames written = write_frames(20, numbered, kAllFormats, alone.path(), 1, {});
  CHECK(write_frames(20, numbered, kAllFormats, shared.path(), 4, {}).files == written.files);
  const auto found = files_under(shared);
  CHECK(found.size() == 41);
  CHECK(std::is_permutation(found.begin(), found.end(), written.files.begin(), written.files.end()));
  CHECK(written.files[19] == "frames/0019.png");
  for (const auto& file : written.files)
    CHECK(read_file(alone.path() / file, 1 << 20) == read_file(shared.path() / file, 1 << 20));
}

TEST_CASE("a stop leaves the frames so far without a gap, under names as long as the last would have had") {
  for (const std::size_t count : {10'000, 10'001}) {
    const Scratch scratch;
    std::stop_source stopper;
    const FrameSource source = [&](std::size_t frame) {
      if (frame == 6) stopper.request_stop();
      return numbered(frame);
    };
    const WrittenFrames written =
        write_frames(count, source, kAllFormats, scratch.path(), 3, {.stop = stopper.get_token()});
    CHECK(written.frames == 7);
    CHECK(files_under(scratch).size() == 15);
    CHECK(exists(scratch / (count == 10'000 ? "frames/0006.png" : "frames/00006.png")));
  }
}

TEST_CASE("a failed frame ends the reel with its error, and leaves no PDF") {
  const Scratch scratch;
  const FrameSource source = [](std::size_t frame) -> Drawing {
    if (frame == 3) return []() -> Picture { throw OutputError("frame 3"); };
    return numbered(frame);
  };
  CHECK_THROWS_WITH(write_frames(1000, source, {.formats = {Format::pdf}}, scratch.path(), 4, {}), "frame 3");
  CHECK(files_under(scratch).empty());
}

TEST_CASE("a single picture is written as a frame is") {
  const Scratch scratch;
  Picture picture = numbered(0)();
  PictureSettings pictures = kAllFormats;
  pictures.width = picture.pixels.width = 240;
  pictures.height = picture.pixels.height = 135;
  const WrittenFrames written = write_frames(1, numbered, pictures, scratch.path(), 1, {});
  REQUIRE(written.files.size() == 3);
  for (const std::filesystem::path& frame : written.files) {
    const std::filesystem::path single = scratch.path() / ("chart" + frame.extension().string());
    save_picture(picture, single);
    CHECK(read_file(single, 1 << 20) == read_file(scratch.path() / frame, 1 << 20));
  }
}

}  // namespace
}  // namespace mlpviz::testing
