#include "core/views/common/error_chart.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

Painter prepare_error(const ViewContext& context, const Canvas& still) {
  return [chart = ErrorChart({&context.run, 1}, context.area, still)](
             const Canvas& canvas, const Snapshot& moment, std::size_t /*frame*/) {
    chart.draw(canvas, {&moment, 1});
  };
}

SizeHint error_size_hint(const Subject&) {
  return {.weight = 0.6, .narrowest = 1.5, .widest = 7, .strip = true};
}

}  // namespace

extern const View kErrorView{"error", always_applies, error_size_hint, prepare_error};

}  // namespace mlpviz
