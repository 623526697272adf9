// What painting takes for granted of a picture. Each check throws an InputError that names the cause.
#pragma once

#include "mlpviz/picture.h"

namespace mlpviz {

void check_picture_size(PixelSize size);

// Its lengths are finite and fit the page. Points may lie anywhere.
void check_picture(const Picture& picture);

}  // namespace mlpviz
