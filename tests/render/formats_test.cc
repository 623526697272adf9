#include <doctest/doctest.h>

#include <ranges>
#include <thread>

#include "io/files/files.h"
#include "io/render/handles.h"
#include "io/render/pdf.h"
#include "io/render/png.h"
#include "io/render/rasterizer.h"
#include "io/render/svg.h"
#include "sample.h"
#include "support/browser.h"

namespace mlpviz::testing {
namespace {

constexpr PixelSize kSize{640, 360};

// Leaving out the sample's smallest text changes ten times this share of the pixels.
constexpr double kAlike = 0.0002;

std::string bytes_of(const std::filesystem::path& path) { return read_file(path, 1 << 24); }

void write_pdf(const std::filesystem::path& path, int pages) {
  PdfFile pdf(path, kSize);
  for (int page = 0; page < pages; ++page) std::jthread([&] { pdf.add_page(sample_picture(page)); }).join();
  pdf.finish();
}

TEST_CASE("the comparison of images notices a missing text") {
  Picture less = sample_picture();
  less.still.pop_back();
  CHECK(share_unlike(painted(less, kSize), painted(sample_picture(), kSize)) > 10 * kAlike);
}

TEST_CASE("libpng reads back every pixel, whatever the size") {
  const Scratch scratch;
  std::uint32_t noise = 1;
  for (const PixelSize size : {PixelSize{1, 1}, {7, 3}, {8, 64}, {853, 129}}) {
    std::vector<std::uint32_t> values(static_cast<std::size_t>(size.width) *
                                      static_cast<std::size_t>(size.height));
    for (std::uint32_t& value : values) value = noise = noise * 1664525 + 1013904223;
    CHECK(read_png(scratch.write("noise.png", PngEncoder().encode({size, values}))) ==
          image_from({size, values}));
  }
}

TEST_CASE("a PNG is at most one and a half times the size that cairo writes") {
  const Scratch scratch;
  Rasterizer rasterizer({1280, 720});
  const Pixels pixels = rasterizer.paint(sample_picture());
  const std::filesystem::path ours = scratch.write("ours.png", PngEncoder().encode(pixels));
  CHECK(read_png(ours) == image_from(pixels));
  const Surface image(cairo_image_surface_create_from_png(ours.c_str()));
  cairo_surface_write_to_png(image.get(), (scratch / "cairo.png").c_str());
  CHECK(2 * file_size(ours) <= 3 * file_size(scratch / "cairo.png"));
}

TEST_CASE("a transparent PNG on a colour looks like the picture with that background") {
  const Scratch scratch;
  Picture picture = sample_picture();
  picture.background = {0, 0, 0, 0};
  Rasterizer rasterizer(kSize);
  rasterizer.paint({picture.width, picture.height, kRed, {}, {}});
  const std::filesystem::path file = scratch.write("a.png", PngEncoder().encode(rasterizer.paint(picture)));
  const Surface image(cairo_image_surface_create_from_png(file.c_str()));
  const Cairo cairo(cairo_create(image.get()));
  cairo_set_operator(cairo.get(), CAIRO_OPERATOR_DEST_OVER);
  cairo_set_source_rgb(cairo.get(), 0, 0, 1);
  cairo_paint(cairo.get());
  cairo_surface_write_to_png(image.get(), file.c_str());

  picture.background = kBlue;
  int largest_difference = 0;
  const Image seen = read_png(file);
  const Image expected = painted(picture, kSize);
  for (const auto [a, b] : std::views::zip(seen.colors, expected.colors)) {
    for (const auto channel : {&Color::red, &Color::green, &Color::blue})
      largest_difference = std::max(largest_difference, std::abs(a.*channel - b.*channel));
  }
  CHECK(largest_difference <= 3);
}

TEST_CASE("an SVG has the same bytes on any thread and after any other, and its size in pixels") {
  const std::string first = svg_of(sample_picture(), kSize);
  CHECK(svg_of(sample_picture(1), kSize) != first);
  std::string again;
  std::jthread([&] { again = svg_of(sample_picture(), kSize); }).join();
  CHECK(again == first);
  CHECK(first.find(R"(width="640px" height="360px")") != std::string::npos);
}

TEST_CASE("rsvg-convert shows an SVG as the PNG looks" * needing("rsvg-convert")) {
  const Scratch scratch;
  tool_output(
      {"rsvg-convert", "-o", scratch / "seen.png", scratch.write("a.svg", svg_of(sample_picture(), kSize))});
  CHECK(share_unlike(read_png(scratch / "seen.png"), painted(sample_picture(), kSize)) < kAlike);
}

TEST_CASE("Chromium shows an SVG as the PNG looks" * needing("chromium")) {
  const Scratch scratch;
  browse(scratch.write("a.svg", svg_of(sample_picture(), kSize)),
         {"--window-size=640,600", "--screenshot=" + (scratch / "seen.png").string()});
  Image seen = read_png(scratch / "seen.png");
  seen.size.height = kSize.height;
  seen.colors.resize(std::size_t{kSize.width} * kSize.height);
  CHECK(share_unlike(seen, painted(sample_picture(), kSize)) < kAlike);
}

TEST_CASE("a PDF has the same bytes each time, and no date") {
  const Scratch scratch;
  write_pdf(scratch / "a.pdf", 3);
  write_pdf(scratch / "b.pdf", 3);
  CHECK(bytes_of(scratch / "a.pdf") == bytes_of(scratch / "b.pdf"));
  CHECK(bytes_of(scratch / "a.pdf").find("Date") == std::string::npos);
}

TEST_CASE("a PDF has a page for each picture, with text that can be searched" * needing("pdftoppm")) {
  const Scratch scratch;
  write_pdf(scratch / "a.pdf", 3);
  tool_output({"pdftoppm", "-png", "-r", "96", scratch / "a.pdf", scratch / "page"});
  CHECK(share_unlike(read_png(scratch / "page-3.png"), painted(sample_picture(2), kSize)) < kAlike);
  CHECK_FALSE(exists(scratch / "page-4.png"));
  CHECK(tool_output({"pdftotext", scratch / "a.pdf", "-"}).find("epoch 1086") != std::string::npos);
}

TEST_CASE("a PDF that is not finished leaves no file") {
  const Scratch scratch;
  PdfFile(scratch / "a.pdf", kSize).add_page(sample_picture());
  CHECK(is_empty(scratch.path()));
}

}  // namespace
}  // namespace mlpviz::testing
