#include "mlpviz/picture_files.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/model/picture_checks.h"
#include "io/files/files.h"
#include "io/render/pdf.h"
#include "io/render/png.h"
#include "io/render/rasterizer.h"
#include "io/render/svg.h"
#include "io/render/text_measure.h"

namespace mlpviz {
namespace {

const Picture& paintable(const Picture& picture) {
  check_picture(picture);
  require_font();
  return picture;
}

}  // namespace

std::string to_png(const Picture& picture) {
  Rasterizer rasterizer(paintable(picture).pixels);
  return PngEncoder().encode(rasterizer.paint(picture));
}

std::string to_svg(const Picture& picture) { return svg_of(paintable(picture), picture.pixels); }

void save_picture(const Picture& picture, const std::filesystem::path& file) {
  const std::string ending = lowercase(file.extension().string());
  if (ending == ".png") return write_file(file, to_png(picture));
  if (ending == ".svg") return write_file(file, to_svg(picture));
  if (ending != ".pdf") refuse("'{}' does not end in .png, .svg or .pdf", file.string());
  PdfFile pdf(file, paintable(picture).pixels);
  pdf.add_page(picture);
  pdf.finish();
}

}  // namespace mlpviz
