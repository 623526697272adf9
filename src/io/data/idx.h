// Reading IDX files, the format of MNIST.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/files/checksum.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

// An IDX file of unsigned bytes: images [item][row][column], or labels [item].
struct IdxArray {
  std::vector<std::size_t> dimensions;
  std::string bytes;  // the whole file, unpacked

  std::size_t items() const { return dimensions.front(); }
  std::span<const std::uint8_t> item(std::size_t index) const;
};

// From the bytes of a file, plain or gzipped.
IdxArray parse_idx(std::string bytes);

struct LabelledImages {
  IdxArray images;
  IdxArray labels;

  std::size_t size() const { return labels.items(); }
  ImageShape shape() const { return {images.dimensions[2], images.dimensions[1]}; }
  std::size_t label(std::size_t index) const { return labels.item(index)[0]; }
};

enum class ImagePart { train, test };

// Files such as train-images-idx3-ubyte.gz and t10k-labels.idx1-ubyte; none if the folder lacks this part.
std::optional<LabelledImages> read_images(const std::filesystem::path& folder, ImagePart part,
                                          Checksum& checksum);

// The test part or, in a folder without one, the training part.
LabelledImages read_test_images(const std::filesystem::path& folder, Checksum& checksum);

// Any folder given as data is taken for one of images.
bool is_image_folder(const std::filesystem::path& path);

[[noreturn]] void refuse_folder_without_images(const std::filesystem::path& folder);

}  // namespace mlpviz
