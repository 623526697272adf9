#include "io/data/streams.h"

namespace mlpviz {

bool is_stream(const std::optional<std::filesystem::path>& file) {
  std::error_code unreadable;
  return file && (*file == "-" || *file == "/dev/stdin" || is_fifo(*file, unreadable) ||
                  file->filename() == kDataCopy || file->filename() == kTestDataCopy);
}

}  // namespace mlpviz
