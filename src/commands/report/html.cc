#include "commands/report/html.h"

#include "io/files/glib_text.h"
#include "io/files/utf8.h"

namespace mlpviz {

std::string html_text(std::string_view text) {
  const std::string valid = as_utf8(std::string(text));
  return taken_from_glib(g_markup_escape_text(valid.c_str(), -1));
}

std::string html_link(const std::filesystem::path& path) {
  return taken_from_glib(g_uri_escape_string(path.c_str(), "/", FALSE));
}

std::string filled_page(std::string_view name, const std::map<std::string_view, std::string>& fields) {
  const std::map<std::string_view, std::string_view> templates{
#include "pages.inc"
  };
  std::string page;
  std::string_view rest = templates.at(name);
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    const std::string_view field = rest.substr(open + 2, close - open - 2);
    page.append(rest.substr(0, open)).append(field == "head" ? filled_page(field, fields) : fields.at(field));
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

}  // namespace mlpviz
