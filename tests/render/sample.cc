#include "sample.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "io/render/handles.h"
#include "io/render/rasterizer.h"

namespace mlpviz::testing {

Picture sample_picture(int frame) {
  const double shift = 3.3 * frame;
  Picture picture{320, 180, kWhite, {}, {}};
  picture.still = {Box{{10, 40, 140, 130}, Stroke{{102, 112, 133}, 2}, Color{230, 233, 239}},
                   Text{"Exclusive or: η 0.5, x₁", {10, 20}, {18, Weight::bold}, kBlack},
                   Text{"upward", {165, 100}, {14}, kBlue, Align::center, true}};
  picture.moving = {
      Path{{{{0, 60}, {200, 150 + shift}}}, Stroke{kRed, 3, {8, 4}}, {}, false, Rect{10, 40, 140, 130}},
      Path{{{{30, 110}, {90, 160}, {20, 160}}}, {}, Color{0, 158, 115, 128}, true},
      Circles{{{210, 160}, {214, 162}, {250.5, 160}}, 5, {}, kBlack},
      Circles{{{60 + shift, 60}, {120.4, 70.7}}, 9, Stroke{kBlue, 2}, kWhite},
      Text{"epoch " + std::to_string(1084 + frame), {310, 50}, {16, Weight::medium}, kBlack, Align::right},
      Cells{{200, 80, 90, 60}, 3, {kRed, kBlack, kBlue, kBlack, kBlue, kRed}}};
  return picture;
}

Image image_from(const Pixels& pixels) {
  Image image{pixels.size, {}};
  for (const std::uint32_t value : pixels.values) {
    image.colors.push_back({static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
                            static_cast<std::uint8_t>(value)});
  }
  return image;
}

Image painted(const Picture& picture, PixelSize size) { return image_from(Rasterizer(size).paint(picture)); }

Image read_png(const std::filesystem::path& path) {
  const Surface surface(cairo_image_surface_create_from_png(path.c_str()));
  REQUIRE(cairo_surface_status(surface.get()) == CAIRO_STATUS_SUCCESS);
  const PixelSize size{cairo_image_surface_get_width(surface.get()),
                       cairo_image_surface_get_height(surface.get())};
  const auto* const values =
      reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
  return image_from(
      {size, {values, static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height)}});
}

namespace {

bool blends_in(Color color, const Image& image, int x, int y) {
  for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
    int low = 255;
    int high = 0;
    for (int row = std::max(y - 1, 0); row < std::min(y + 2, image.size.height); ++row) {
      for (int column = std::max(x - 1, 0); column < std::min(x + 2, image.size.width); ++column) {
        low = std::min<int>(low, image.at(column, row).*channel);
        high = std::max<int>(high, image.at(column, row).*channel);
      }
    }
    if (color.*channel < low - 100 || color.*channel > high + 100) return false;
  }
  return true;
}

}  // namespace

double share_unlike(const Image& first, const Image& second) {
  REQUIRE(first.size == second.size);
  double unlike = 0;
  for (int y = 0; y < first.size.height; ++y) {
    for (int x = 0; x < first.size.width; ++x) {
      const Color a = first.at(x, y);
      const Color b = second.at(x, y);
      unlike += a != b && !(blends_in(a, second, x, y) && blends_in(b, first, x, y));
    }
  }
  return unlike / static_cast<double>(first.colors.size());
}

}  // namespace mlpviz::testing
