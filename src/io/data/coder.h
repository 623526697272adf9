// Coding points that are no patterns, for pictures of the space between them.
#pragma once

#include "mlpviz/dataset.h"
#include "mlpviz/matrix.h"

namespace mlpviz {

// Points of the numeric input columns in the user's units, [point][column], as the network's inputs:
// scaled, and with the features added. May be called from any thread.
Matrix network_inputs(const Coding& coding, const Matrix& points);

// For each point, a number that is positive where the formula `condition` is true and negative where it is
// false. It passes smoothly through zero where the formula is one comparison.
std::vector<double> boundary_sides(const std::string& condition, const Coding& coding, const Matrix& points);

}  // namespace mlpviz
