// Writes pictures as the pages of a PDF file.
#pragma once

#include <filesystem>
#include <memory>

#include "io/render/pixels.h"
#include "mlpviz/picture.h"

namespace mlpviz {

// A page for each picture, at 96 pixels an inch. The same pictures give the same bytes.
// The file appears once it is finished. Threads may take turns with it.
class PdfFile {
 public:
  PdfFile(const std::filesystem::path& path, PixelSize size);
  ~PdfFile();

  void add_page(const Picture& picture);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mlpviz
