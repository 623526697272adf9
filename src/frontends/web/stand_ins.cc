// What the settings' code asks of the system and of libraries that a page does not have.
#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstdlib>

#include "commands/settings/available_threads.h"
#include "core/base/error.h"
#include "io/files/utf8.h"
#include "io/render/video.h"
#include "io/store/paths.h"
#include "io/store/weights_file.h"

namespace mlpviz {

std::size_t available_threads() { return 1; }

// A page's texts come from JavaScript, and are valid.
bool is_valid_utf8(std::string_view /*bytes*/) { return true; }
std::string as_utf8(const std::string& bytes) { return bytes; }
std::size_t terminal_columns(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

std::string path_text(const std::filesystem::path& path) { return path.string(); }
std::filesystem::path path_in(const std::string& /*text*/, const std::filesystem::path& /*folder*/) {
  refuse("a page reads no files");
}
std::filesystem::path weights_path(const std::filesystem::path& file_or_folder) {
  return path_in(file_or_folder);
}
SavedNetwork read_weights(const std::filesystem::path& /*file_or_folder*/) {
  refuse("a page reads no files");
}
bool is_gif(const std::filesystem::path& /*path*/) { return false; }

}  // namespace mlpviz

namespace hwy {

void* AllocateAlignedBytes(std::size_t payload_size, AllocPtr /*alloc_ptr*/, void* /*opaque_ptr*/) {
  return std::malloc(payload_size);  // aligned to 16 bytes, which is a vector
}

void FreeAlignedBytes(const void* aligned_pointer, FreePtr /*free_ptr*/, void* /*opaque_ptr*/) {
  std::free(const_cast<void*>(aligned_pointer));
}

}  // namespace hwy
