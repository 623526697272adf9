#include "io/render/rasterizer.h"

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "io/render/handles.h"
#include "io/render/text_measure.h"
#include "sample.h"

namespace mlpviz::testing {
namespace {

Image painted_alone(const Shape& shape, int side = 100) {
  return painted({100, 100, kWhite, {}, {shape}}, {side, side});
}

// In pixels, for black on white.
double inked_area(const Image& image) {
  double area = 0;
  for (const Color color : image.colors) area += 1 - color.green / 255.0;
  return area;
}

Rect inked_extent(const Image& image) {
  Point low{1e9, 1e9};
  Point high;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      if (image.at(x, y).green > 127) continue;
      low = {std::min<double>(low.x, x), std::min<double>(low.y, y)};
      high = {std::max<double>(high.x, x + 1), std::max<double>(high.y, y + 1)};
    }
  }
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

Image stroked_by_cairo(const Polyline& line, const Stroke& stroke, const Rect& clip) {
  const Surface surface = image_surface(CAIRO_FORMAT_RGB24, 100, 100);
  const Cairo owner(cairo_create(surface.get()));
  cairo_t* const cairo = owner.get();
  cairo_set_source_rgb(cairo, 1, 1, 1);
  cairo_paint(cairo);
  cairo_rectangle(cairo, clip.x, clip.y, clip.width, clip.height);
  cairo_clip(cairo);
  for (const Point point : line) cairo_line_to(cairo, point.x, point.y);
  const Color color = stroke.color;
  cairo_set_source_rgba(cairo, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                        color.alpha / 255.0);
  cairo_set_line_width(cairo, stroke.width);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke(cairo);
  return image_from(
      {{100, 100}, {reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get())), 10'000}});
}

TEST_CASE("discs and rings cover their area, at any position and scale") {
  for (const int side : {100, 300, 1200}) {
    const double pixels_per_area = side * side / 1e4;
    for (const Point center : {Point{50, 50}, Point{31.37, 60.88}}) {
      CHECK(inked_area(painted_alone(Circles{{center}, 8, {}, kBlack}, side)) ==
            doctest::Approx(std::numbers::pi * 64 * pixels_per_area).epsilon(0.01));
      CHECK(inked_area(painted_alone(Circles{{center}, 8, Stroke{kBlack, 2}}, side)) ==
            doctest::Approx(std::numbers::pi * (81 - 49) * pixels_per_area).epsilon(0.01));
    }
  }
}

TEST_CASE("a line with a joint looks as cairo strokes it") {
  CHECK(rc::check([] {
    const auto tenths = [](int low, int high) {
      return *rc::gen::resize(100, rc::gen::inRange(low, high)) / 10.0;
    };
    const auto place = [&] { return Point{tenths(-200, 1200), tenths(-200, 1200)}; };
    const Point from = place();
    const Point to = *rc::gen::element(place(), place(), Point{from.x, 50}, Point{50, from.y}, from);
    const Stroke stroke{{200, 0, 90, *rc::gen::element<std::uint8_t>(255, 100)}, tenths(2, 90)};
    const Rect clip{5, 10, 80, 85};
    const Polyline line{from, to, place()};
    const Image ours = painted_alone(Path{{line}, stroke, {}, false, clip});
    const Image cairos = stroked_by_cairo(line, stroke, clip);
    RC_ASSERT(share_unlike(ours, cairos) == 0);
    RC_ASSERT(std::abs(inked_area(ours) - inked_area(cairos)) <= 2 + 0.05 * inked_area(cairos));
  }));
}

TEST_CASE("a dashed line that only passes through is painted") {
  const Stroke half_on{kBlack, 2, {4, 4}};
  for (const double rise : {-0.5, -0.2, 0.0, 0.3, 0.5}) {
    for (const std::optional<Rect> clip : {std::optional<Rect>(), std::optional(Rect{10, 10, 80, 80})}) {
      const Path path{{{{-20, 50 - 70 * rise}, {120, 50 + 70 * rise}}}, half_on, {}, false, clip};
      const double visible_length = (clip ? 80 : 100) * std::hypot(1, rise);
      CHECK(inked_area(painted_alone(path)) == doctest::Approx(visible_length).epsilon(0.06));
    }
  }
}

TEST_CASE("a path is filled by the even-odd rule and keeps to its clip") {
  const Polyline outer{{10, 10}, {90, 10}, {90, 90}, {10, 90}};
  const Polyline inner{{40, 40}, {60, 40}, {60, 60}, {40, 60}};
  CHECK(inked_area(painted_alone(Path{{outer, inner}, {}, kBlack, true})) == 80 * 80 - 20 * 20);
  CHECK(inked_area(painted_alone(Path{{outer}, {}, kBlack, true, Rect{0, 0, 30, 20}})) == 20 * 10);
}

TEST_CASE("shapes that reach far beyond the picture are still painted") {
  for (const double far : {1e3, 1e5, 1e9, 1e30}) {
    CAPTURE(far);
    CHECK(inked_area(painted_alone(Path{{{{-far, 50}, {far, 50}}}, Stroke{kBlack, 2}})) == 200);
    const Image diagonal = painted_alone(Path{{{{0, 0}, {far, far}}}, Stroke{kBlack, 4}});
    CHECK(diagonal.at(70, 70) == kBlack);
    CHECK(diagonal.at(70, 30) == kWhite);
    CHECK(inked_area(painted_alone(Path{{{{-far, 50}, {far, 50}, {0, far}}}, {}, kBlack})) == 5000);
  }
}

TEST_CASE("a shape without sense does not spoil those after it") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const Shapes senseless{Text{"caf\xe9\n<b>", {10, 10}, {12}, kBlack},
                         Text{"size zero", {10, 10}, {0}, kBlack},
                         Text{"", {10, 10}, {12}, kBlack},
                         Path{{{{nan, 0}, {1, nan}}, {}}, Stroke{kBlack}, kBlack, true},
                         Circles{{{nan, nan}}, 3, {}, kBlack},
                         Cells{{5, 5, 0, 0}, 1, {kBlack}}};
  const Image image = painted({100, 100, kWhite, senseless, {Box{{50, 50, 20, 20}, {}, kRed}}}, {100, 100});
  CHECK(image.at(60, 60) == kRed);
}

TEST_CASE("text lies where its anchor, alignment and measured width say") {
  const Font font{30, Weight::bold};
  const double width = text_measure().width("HHH", font);
  const auto extent = [&](double x, Align align, bool upward = false) {
    return inked_extent(painted_alone(Text{"HHH", {x, 50}, font, kBlack, align, upward}));
  };
  const Rect centered = extent(50, Align::center);
  CHECK(std::abs(centered.center().x - 50) <= 1);
  CHECK(std::abs(centered.center().y - 50) <= 1);
  CHECK(centered.width <= width);
  CHECK(centered.width >= width - 8);
  CHECK(extent(50 - width / 2, Align::left) == centered);
  CHECK(extent(50 + width / 2, Align::right) == centered);
  const Rect upright = extent(50, Align::center, true);
  CHECK(std::abs(upright.height - centered.width) <= 1);
  CHECK(std::abs(upright.center().x - 50) <= 1);
}

TEST_CASE("numbers of as many digits are as wide, and markup is only text") {
  CHECK(text_measure().width("epoch 1,111", {}) == text_measure().width("epoch 4,080", {}));
  CHECK(text_measure().width("<b>x</b>", {}) > 3 * text_measure().width("x", {}));
}

TEST_CASE("cells have square edges") {
  const Image image = painted_alone(Cells{{0, 0, 100, 100}, 2, {kRed, kBlue, kBlack, {0, 0, 0, 0}}});
  CHECK(image.at(49, 49) == kRed);
  CHECK(image.at(50, 49) == kBlue);
  CHECK(image.at(49, 50) == kBlack);
  CHECK(image.at(50, 50) == kWhite);
}

TEST_CASE("a frame does not depend on what the rasterizer painted before") {
  const PixelSize size{480, 270};
  Picture other = sample_picture(2);
  other.still.pop_back();
  Rasterizer rasterizer(size);
  for (const Picture& picture : {sample_picture(0), sample_picture(1), other, sample_picture(0)})
    CHECK(image_from(rasterizer.paint(picture)) == painted(picture, size));
}

}  // namespace
}  // namespace mlpviz::testing
