#include "io/store/paths.h"

#include "io/files/glib_text.h"
#include "io/files/utf8.h"
#include "io/store/problems.h"

namespace mlpviz {
namespace {

constexpr std::string_view kEscaped = "file:";

std::string unescaped(const std::string& text) {
  if (!text.starts_with(kEscaped)) return text;
  const GlibText bytes(g_uri_unescape_string(text.c_str() + kEscaped.size(), nullptr), g_free);
  return bytes && !is_valid_utf8(bytes.get()) ? bytes.get() : text;
}

// Without the links in its folders. The file itself keeps its name.
std::filesystem::path real_path(const std::filesystem::path& file) {
  std::error_code unreadable;
  const std::filesystem::path whole = absolute(file.has_filename() ? file : file.parent_path());
  const std::filesystem::path parent = weakly_canonical(whole.parent_path(), unreadable);
  return ((unreadable ? whole.parent_path() : parent) / whole.filename()).lexically_normal();
}

bool lies_in(const std::filesystem::path& folder, const std::filesystem::path& file) {
  return *file.lexically_relative(folder).begin() != "..";
}

}  // namespace

std::string path_text(const std::filesystem::path& path) {
  if (is_valid_utf8(path.native())) return path;
  return std::string(kEscaped) + taken_from_glib(g_uri_escape_string(path.c_str(), "/", FALSE));
}

std::filesystem::path path_in(const std::string& text, const std::filesystem::path& folder) {
  const std::string path = unescaped(text);
  if (path.starts_with("~/")) return std::filesystem::path(g_get_home_dir()) / path.substr(2);
  return path == "-" ? path : (folder / path).string();
}

std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
  if (file == "-" || file.native().starts_with("/dev/")) return "-";  // a pipe has no path that lasts
  const std::filesystem::path start = real_path(folder / ".");
  const std::filesystem::path home = real_path(std::filesystem::path(g_get_home_dir()) / ".");
  // A link beside the folder moves with it, so the path as it was typed is best, where it leads to the file.
  std::filesystem::path end = absolute(file).lexically_normal();
  std::error_code one_is_missing;
  if (!equivalent(end, file, one_is_missing)) end = real_path(file);
  for (const std::filesystem::path& way : {end, real_path(file)}) {
    if (lies_in(home, way) && !lies_in(home, start)) return "~" / way.lexically_relative(home);
  }
  const std::filesystem::path way = end.lexically_relative(start);
  const bool could_be_misread =
      way.native().starts_with('-') || way.native().starts_with('~') || built_in_problem(way.native());
  return could_be_misread ? "." / way : way;
}

}  // namespace mlpviz
