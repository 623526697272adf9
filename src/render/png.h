#pragma once

#include <string>

#include "render/pixels.h"

namespace mlpviz {

std::string png_of(const Pixels& pixels);

}  // namespace mlpviz
