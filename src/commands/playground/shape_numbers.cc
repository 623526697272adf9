#include "commands/playground/shape_numbers.h"

namespace mlpviz {
namespace {

// A list begins with its length, and what is optional with 0 or 1.
struct ShapeWriter {
  ShapeNumbers& into;

  void write(const auto&... values) { (put(values), ...); }

  template <class Number>
    requires std::is_scalar_v<Number>
  void put(Number number) {
    into.numbers.push_back(static_cast<double>(number));
  }
  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class Item>
  void put(const std::vector<Item>& items) {
    put(items.size());
    for (const Item& item : items) put(item);
  }
  void put(Point point) { write(point.x, point.y); }
  void put(const Rect& rect) { write(rect.x, rect.y, rect.width, rect.height); }
  void put(Color color) { put(((color.red * 256U + color.green) * 256 + color.blue) * 256 + color.alpha); }
  void put(const Stroke& stroke) { write(stroke.color, stroke.width, stroke.dashes); }
  void put(const Path& path) { write(path.clip, path.closed, path.lines, path.fill, path.stroke); }
  void put(const Box& box) { write(box.rect, box.fill, box.stroke); }
  void put(const Circles& circles) { write(circles.radius, circles.fill, circles.stroke, circles.centers); }
  void put(const Cells& cells) { write(cells.rect, cells.columns, cells.colors); }
  void put(const Text& text) {
    into.texts.push_back(text.text);
    write(text.anchor, text.font.size, text.font.weight, text.color, text.align, text.upward);
  }
  void put(const Shape& shape) {
    put(shape.index());
    std::visit([this](const auto& figure) { put(figure); }, shape);
  }
};

}  // namespace

void ShapeNumbers::add(const Picture& picture) {
  ShapeWriter{*this}.write(picture.width, picture.height, picture.background, picture.still, picture.moving);
}

}  // namespace mlpviz
