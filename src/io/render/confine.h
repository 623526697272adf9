// Clips lines to what cairo can count.
#pragma once

#include "mlpviz/picture.h"

namespace mlpviz {

// The same line within `bounds`; what lay outside runs along their edge. Points that are not finite go.
// cairo counts in fixed point, and loses lines that reach far beyond the page.
Polyline confined(Polyline line, const Rect& bounds, bool closed);

}  // namespace mlpviz
