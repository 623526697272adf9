#include "io/data/idx.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "io/files/files.h"
#include "io/files/gzip.h"
#include "io/table/table.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostIdxBytes = kMostCells + 16;

std::size_t header_bytes(std::size_t dimensions) { return 4 + 4 * dimensions; }

std::optional<std::filesystem::path> find_idx_file(const std::filesystem::path& folder, ImagePart part,
                                                   std::string_view content) {
  std::error_code error;
  std::vector<std::filesystem::path> found;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = lowercase(entry.path().filename().string());
    const auto has = [&](std::string_view word) { return name.contains(word); };
    const bool is_of_part = part == ImagePart::train ? has("train") : has("t10k") || has("test");
    std::error_code is_no_file;
    if (is_of_part && has(content) && has("idx") && !name.starts_with('.') &&
        entry.is_regular_file(is_no_file))
      found.push_back(entry.path());
  }
  if (error) refuse("cannot read {}: {}", folder.string(), error.message());
  if (found.empty()) return std::nullopt;
  std::ranges::sort(found);
  const auto key = [](const std::filesystem::path& path) {
    return replaced(replaced(lowercase(path.filename().string()), ".gz", ""), ".", "-");
  };
  for (const auto& other : found) {
    if (key(other) != key(found[0]))
      refuse("{} holds both {} and {}; keep one set of files in a folder", folder.string(),
             found[0].filename().string(), other.filename().string());
  }
  return found[0];
}

IdxArray read_idx(const std::filesystem::path& path, std::size_t dimensions, Checksum& checksum) {
  std::string bytes = read_file(path, kMostIdxBytes);
  return with_context(path.string(), [&] {
    IdxArray array = parse_idx(std::move(bytes));
    if (array.dimensions.size() != dimensions)
      refuse("it has {} dimensions, where {} have {}", array.dimensions.size(),
             dimensions == 1 ? "labels" : "images", dimensions);
    checksum.add(array.bytes);
    return array;
  });
}

}  // namespace

std::span<const std::uint8_t> IdxArray::item(std::size_t index) const {
  const std::size_t header = header_bytes(dimensions.size());
  const std::size_t length = (bytes.size() - header) / items();
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()) + header + index * length, length};
}

IdxArray parse_idx(std::string bytes) {
  if (is_gzip(bytes)) bytes = gunzip(bytes, kMostIdxBytes);
  const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<std::uint8_t>(bytes[at]); };
  if (bytes.size() < 4 || byte(0) != 0 || byte(1) != 0 || byte(3) == 0) refuse("this is not an IDX file");
  if (byte(2) != 0x08)
    refuse("only IDX files of unsigned bytes (type 0x08) are read, and this is of type {:#04x}", byte(2));
  const std::size_t header = header_bytes(byte(3));
  if (bytes.size() < header) refuse("the IDX header is cut short");
  std::vector<std::size_t> dimensions;
  std::size_t values = 1;
  for (std::size_t at = 4; at < header; at += 4) {
    dimensions.push_back(byte(at) << 24 | byte(at + 1) << 16 | byte(at + 2) << 8 | byte(at + 3));
    if (dimensions.back() == 0) refuse("the IDX file is empty");
    check_cell_count(values, dimensions.back());
    values *= dimensions.back();
  }
  if (bytes.size() - header != values)
    refuse("the IDX header announces {} values, but {} follow", grouped_text(values),
           grouped_text(bytes.size() - header));
  if (values / dimensions.front() > kMostColumns)
    refuse("an image has more pixels than the limit of {}", grouped_text(kMostColumns));
  return {dimensions, std::move(bytes)};
}

std::optional<LabelledImages> read_images(const std::filesystem::path& folder, ImagePart part,
                                          Checksum& checksum) {
  const auto images = find_idx_file(folder, part, "images");
  const auto labels = find_idx_file(folder, part, "labels");
  if (!images && !labels) return std::nullopt;
  if (!images || !labels)
    refuse("{} has no file of {} beside it", (images ? *images : *labels).string(),
           images ? "labels" : "images");
  LabelledImages set{read_idx(*images, 3, checksum), read_idx(*labels, 1, checksum)};
  if (set.images.items() != set.labels.items())
    refuse("{} has {} images, but {} has {} labels", images->string(), grouped_text(set.images.items()),
           labels->filename().string(), grouped_text(set.labels.items()));
  return set;
}

LabelledImages read_test_images(const std::filesystem::path& folder, Checksum& checksum) {
  for (const ImagePart part : {ImagePart::test, ImagePart::train}) {
    if (auto set = read_images(folder, part, checksum)) return std::move(*set);
  }
  refuse_folder_without_images(folder);
}

bool is_image_folder(const std::filesystem::path& path) {
  std::error_code left_to_the_table_reader;
  return path != "-" && std::filesystem::is_directory(path, left_to_the_table_reader);
}

void refuse_folder_without_images(const std::filesystem::path& folder) {
  refuse("the folder {} has no IDX files named like train-images-idx3-ubyte and train-labels-idx1-ubyte",
         folder.string());
}

}  // namespace mlpviz
