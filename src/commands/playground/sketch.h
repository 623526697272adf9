// A drawing by hand as the pixels of an image.
#pragma once

#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// The inputs of a network for images. As MNIST's digits were, the strokes are fitted into 20 of 28 parts of
// the image, and their centre of mass is put in its middle.
std::vector<float> inputs_of_sketch(const std::vector<Polyline>& strokes, const Coding& coding);

}  // namespace mlpviz
