// Encodes images as the frames of a GIF that loops.
#pragma once

#include <string>
#include <vector>

#include "io/render/palette.h"
#include "io/render/pixels.h"

namespace mlpviz {

// A frame holds only the pixels that have changed, in a palette of their own.
class GifEncoder {
 public:
  explicit GifEncoder(PixelSize size);

  // The file is the header, then a delay and a frame for each image, then the trailer.
  std::string header() const;
  std::string delay(double hundredths) const;  // of the frame that was encoded last
  std::string frame(const Pixels& pixels);
  static std::string trailer() { return ";"; }

 private:
  void find_changes(const Pixels& pixels);

  PixelSize size_;
  std::vector<std::uint32_t> previous_;  // the last image
  std::vector<std::uint32_t> shown_;     // what a viewer has made of it
  std::vector<std::uint32_t> places_;    // of the changed pixels, rising
  std::vector<std::uint32_t> colors_;    // of those
  Palette palette_;
};

}  // namespace mlpviz
