// Turns a picture's shapes into PNG, SVG and PDF.
#pragma once

#include <filesystem>
#include <string>

#include "mlpviz/error.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// The bytes of a file, at the picture's size in pixels.
std::string to_png(const Picture& picture);
std::string to_svg(const Picture& picture);

// Writes or replaces a .png, .svg or .pdf file.
void save_picture(const Picture& picture, const std::filesystem::path& file);

}  // namespace mlpviz
