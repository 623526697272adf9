// Turns pictures into images.
#pragma once

#include <memory>

#include "io/render/pixels.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// Turns pictures into pixels, and paints what they share only once. It stays with one thread.
class Rasterizer {
 public:
  explicit Rasterizer(PixelSize size);
  ~Rasterizer();

  // Valid until the next call.
  Pixels paint(const Picture& picture);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mlpviz
