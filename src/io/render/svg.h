// Encodes a picture as SVG.
#pragma once

#include <string>

#include "core/scene/shapes.h"
#include "io/render/pixels.h"

namespace mlpviz {

// The same picture gives the same bytes. Text becomes outlines, so a viewer needs no font.
std::string svg_of(const Picture& picture, PixelSize size);

}  // namespace mlpviz
