#pragma once

#include "scene/shapes.h"

namespace mlpviz {

// The widths of texts as they will be painted. Any thread may use it.
const TextMeasure& text_measure();

}  // namespace mlpviz
