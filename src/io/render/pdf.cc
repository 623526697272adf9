#include "io/render/pdf.h"

#include <cairo-pdf.h>

#include "io/files/files.h"
#include "io/render/painter.h"

namespace mlpviz {

struct PdfFile::State {
  WholeFile file;
  PixelSize size;
  Typesetter typesetter = {};  // its own, so that each font is embedded once whichever thread paints
  std::string unwritten = {};  // cairo would not report a full disk, so the writing is left to `file`
  Surface surface = {};

  void flush() {
    check_cairo(cairo_surface_status(surface.get()));
    file.append(unwritten);
    unwritten.clear();
  }
};

PdfFile::PdfFile(const std::filesystem::path& path, PixelSize size)
    : state_(new State{WholeFile(path), size}) {
  constexpr double kPointsPerPixel = 0.75;
  state_->surface.reset(cairo_pdf_surface_create_for_stream(
      append_to_string, &state_->unwritten, size.width * kPointsPerPixel, size.height * kPointsPerPixel));
  cairo_surface_t* const surface = state_->surface.get();
  cairo_surface_set_device_scale(surface, kPointsPerPixel, kPointsPerPixel);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
}

PdfFile::~PdfFile() = default;

void PdfFile::add_page(const Picture& picture) {
  Painter painter(state_->surface.get(), picture, state_->size, state_->typesetter);
  painter.paint_still();
  painter.paint_moving();
  cairo_surface_show_page(state_->surface.get());
  state_->flush();
}

void PdfFile::finish() {
  cairo_surface_finish(state_->surface.get());
  state_->flush();
  state_->file.finish();
}

}  // namespace mlpviz
