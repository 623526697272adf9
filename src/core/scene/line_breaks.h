// Breaking a list such as "adam · η 0.01 · batch 64" into rows.
#pragma once

#include <string>
#include <vector>

#include "mlpviz/picture.h"

namespace mlpviz {

std::string dotted(const std::vector<std::string>& parts);

struct RowWidths {
  double first = 0;
  double later = 0;
};

// A part is never broken, so its row may be too wide. The first row stays empty where only a later one fits
// it.
std::vector<std::string> broken_at_dots(std::string_view text, const Font& font, RowWidths widths,
                                        const TextMeasure& measure);

// The last row that remains takes up the others.
std::vector<std::string> at_most(std::vector<std::string> rows, std::size_t most);

}  // namespace mlpviz
