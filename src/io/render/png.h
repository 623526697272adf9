// Encodes an image as PNG.
#pragma once

#include <string>
#include <vector>

#include "io/files/deflate.h"
#include "io/render/pixels.h"

namespace mlpviz {

// Keeps its working memory from one image to the next.
class PngEncoder {
 public:
  // The file's bytes, valid until the next call.
  const std::string& encode(const Pixels& pixels);

 private:
  std::string_view compress(const Pixels& pixels);
  void add_chunk(std::string_view type, std::string_view content);

  Deflater deflater_;
  std::vector<std::uint8_t> band_;
  std::string file_;
};

}  // namespace mlpviz
