// Encodes a picture as SVG.
#pragma once

#include <string>

#include "io/render/pixels.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// The same picture gives the same bytes. Text becomes outlines, so a viewer needs no font.
std::string svg_of(const Picture& picture, PixelSize size);

}  // namespace mlpviz
