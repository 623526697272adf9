// The shapes that all pictures are made of, whatever the file format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace mlpviz {

// Positions are in a picture's own units, from its top left corner. Rendering scales them to pixels.
struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  Point center() const { return {x + width / 2, y + height / 2}; }
  bool operator==(const Rect&) const = default;
};

struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  bool operator==(const Color&) const = default;
};

struct Stroke {
  Color color;
  double width = 1;
  std::vector<double> dashes = {};  // lengths on and off

  bool operator==(const Stroke&) const = default;
};

using Polyline = std::vector<Point>;

// Filled by the even-odd rule.
struct Path {
  std::vector<Polyline> lines;
  std::optional<Stroke> stroke = {};
  std::optional<Color> fill = {};
  bool closed = false;
  std::optional<Rect> clip = {};

  bool operator==(const Path&) const = default;
};

struct Box {
  Rect rect;
  std::optional<Stroke> stroke = {};
  std::optional<Color> fill = {};

  bool operator==(const Box&) const = default;
};

// Equal circles, painted one after another.
struct Circles {
  std::vector<Point> centers;
  double radius = 0;
  std::optional<Stroke> stroke = {};
  std::optional<Color> fill = {};

  bool operator==(const Circles&) const = default;
};

enum class Weight { regular = 400, medium = 500, bold = 700 };

struct Font {
  double size = 14;
  Weight weight = Weight::regular;

  bool operator==(const Font&) const = default;
};

enum class Align { left, center, right };

// One line of plain UTF-8, never markup. The anchor is at half the height of a capital letter.
struct Text {
  std::string text;
  Point anchor;
  Font font;
  Color color;
  Align align = Align::left;
  bool upward = false;  // turned to read from bottom to top

  bool operator==(const Text&) const = default;
};

// Square-edged cells, as the pixels of a digit.
struct Cells {
  Rect rect;
  std::size_t columns = 0;
  std::vector<Color> colors;  // [row][column]

  bool operator==(const Cells&) const = default;
};

using Shape = std::variant<Path, Box, Circles, Text, Cells>;
using Shapes = std::vector<Shape>;

struct PixelSize {
  int width = 0;
  int height = 0;

  bool operator==(const PixelSize&) const = default;
};

struct Picture {
  double width = 1280;
  double height = 720;
  Color background = {255, 255, 255};  // may be transparent
  Shapes still = {};            // the same in every frame of an animation, so that it can be painted once
  Shapes moving = {};           // painted over it
  PixelSize pixels{1280, 720};  // the size that it was laid out for
};

class TextMeasure {
 public:
  virtual ~TextMeasure() = default;
  virtual double width(std::string_view text, const Font& font) const = 0;
};

}  // namespace mlpviz
