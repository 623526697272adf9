// Drawing lines, marks and text into a list of shapes.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/scene/geometry.h"
#include "core/scene/theme.h"
#include "mlpviz/picture.h"

namespace mlpviz {

inline constexpr Font kCaptionFont{16, Weight::bold};
inline constexpr Font kLabelFont{15, Weight::medium};
inline constexpr Font kNoteFont{13, Weight::medium};  // ticks, legends and remarks
inline constexpr double kLeastFontSize = 12;  // a sixtieth of the usual page; smaller text is left out

// A point's outline, which tells classes apart where colour cannot.
enum class Marker { circle, square, triangle, diamond, wedge, cross };
inline Marker marker_of(std::size_t index) { return static_cast<Marker>(index % 5); }

struct Mark {
  Color color;
  double radius = 4;
  bool solid = true;  // else a ring
  Marker marker = Marker::circle;
};

struct SharedCaption;

// Where shapes go, with what is needed to style them.
struct Canvas {
  Shapes& shapes;
  const Theme& theme;
  const TextMeasure& measure;
  SharedCaption* shared_caption = nullptr;

  // For trying a layout out.
  Canvas into(Shapes& discarded) const { return {discarded, theme, measure, shared_caption}; }

  template <class Figure>
  void add(Figure&& figure) const {
    shapes.emplace_back(std::forward<Figure>(figure));
  }
  void line(Point from, Point to, const Stroke& stroke) const;
  void lines(std::vector<Polyline> all, const Stroke& stroke) const;
  void arrow(Point from, Point to, const Stroke& stroke) const;
  void marks(std::vector<Point> centers, const Mark& mark) const;

  // Text that reads over lines: on a patch of background or, where that is transparent, in a gap cut into
  // them.
  void label(Text text) const;

  // What the letters cover, from the top of a capital to the foot of a descender.
  Rect bounds(const Text& text) const;

  // The text, cut short with an ellipsis if it is wider than `width`.
  std::string fitted(std::string_view text, const Font& font, double width) const;
};

}  // namespace mlpviz
