#include "io/render/rasterizer.h"

#include <algorithm>

#include "io/render/painter.h"

namespace mlpviz {

struct Rasterizer::State {
  PixelSize size;
  Surface image;
  ImageTools tools{LineRasterizer(size)};
  std::optional<Picture> backdrop = {};  // the last picture, less what moves
  std::vector<std::uint32_t> backdrop_pixels = {};

  bool has_backdrop_of(const Picture& picture) const {
    return backdrop && backdrop->width == picture.width && backdrop->height == picture.height &&
           backdrop->background == picture.background && backdrop->still == picture.still;
  }
};

Rasterizer::Rasterizer(PixelSize size)
    : state_(new State{size, image_surface(CAIRO_FORMAT_ARGB32, size.width, size.height)}) {}

Rasterizer::~Rasterizer() = default;

Pixels Rasterizer::paint(const Picture& picture) {
  State& state = *state_;
  cairo_surface_t* const image = state.image.get();
  const std::span pixels(
      reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image)),
      static_cast<std::size_t>(state.size.width) * static_cast<std::size_t>(state.size.height));
  Painter painter(image, picture, state.size, typesetter_of_this_thread(), &state.tools);
  if (state.has_backdrop_of(picture)) {
    std::copy(state.backdrop_pixels.begin(), state.backdrop_pixels.end(), pixels.begin());
    cairo_surface_mark_dirty(image);
  } else {
    std::ranges::fill(pixels, 0);
    cairo_surface_mark_dirty(image);
    painter.paint_still();
    cairo_surface_flush(image);
    state.backdrop_pixels.assign(pixels.begin(), pixels.end());
    state.backdrop = Picture{picture.width, picture.height, picture.background, picture.still, {}};
  }
  painter.paint_moving();
  cairo_surface_flush(image);
  return {state.size, pixels, picture.background.alpha == 255};
}

}  // namespace mlpviz
