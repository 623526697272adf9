// Measures texts in the machine's fonts, for the views' layout.
#pragma once

#include "mlpviz/picture.h"

namespace mlpviz {

// The widths of texts as they will be painted. Any thread may use it.
const TextMeasure& text_measure();

// Throws OutputError on a machine without a font, where all text would be empty boxes.
void require_font();

}  // namespace mlpviz
