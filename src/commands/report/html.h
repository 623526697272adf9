// Filling the page templates, so that users' text stays text.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace mlpviz {

// Any bytes as text for an element or a quoted attribute.
std::string html_text(std::string_view text);

// A relative path as the value of `href` or `src`.
std::string html_link(const std::filesystem::path& path);

// The template src/commands/*/NAME.html, with each {{field}} replaced by its HTML.
// {{head}} is head.html, with which all pages begin.
std::string filled_page(std::string_view name, const std::map<std::string_view, std::string>& fields);

}  // namespace mlpviz
