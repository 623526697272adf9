// `mlpviz playground` as a function.
#pragma once

#include "mlpviz/error.h"
#include "mlpviz/monitor.h"
#include "mlpviz/options.h"
#include "mlpviz/report.h"

namespace mlpviz {

// Writes a page that trains in a browser: playground({{"problem", "xor"}, {"out", "xor.html"}}).
// It needs the WebAssembly modules, which docs/playground.md says where to find.
Report playground(Options options, const Monitor& monitor = {});

OptionInfos playground_options();

}  // namespace mlpviz
