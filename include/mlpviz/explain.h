// `mlpviz explain` as a function.
#pragma once

#include "mlpviz/error.h"
#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/report.h"

namespace mlpviz {

// Steps of backpropagation, worked out number by number: explain({{"problem", "mazur"}, {"as", "latex"}}).
// The report's text has the chosen form. Frames are written only if `out`, `format` or `video` asks for them.
// With `seeds`, its JSON is a list. With `answers`, it holds the marks, and a mistake is the verdict `unmet`.
Report explain(Options options, const Monitor& monitor = {});

OptionInfos explain_options();

}  // namespace mlpviz
