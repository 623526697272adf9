#pragma once

#include <string>

#include "render/pixels.h"
#include "scene/shapes.h"

namespace mlpviz {

// The same picture gives the same bytes. Text becomes outlines, so a viewer needs no font.
std::string svg_of(const Picture& picture, PixelSize size);

}  // namespace mlpviz
