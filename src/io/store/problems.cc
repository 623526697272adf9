#include "io/store/problems.h"

#include <map>

namespace mlpviz {
namespace {

const std::map<std::string, std::string_view>& embedded_problems() {
  static const std::map<std::string, std::string_view> problems{
#include "problems.inc"
  };
  return problems;
}

}  // namespace

Names built_in_names() {
  Names names;
  for (const auto& problem : embedded_problems()) names.push_back(problem.first);
  return names;
}

std::optional<std::string_view> built_in_problem(std::string_view name) {
  const auto found = embedded_problems().find(lowercase(name));
  return found == embedded_problems().end() ? std::nullopt : std::optional(found->second);
}

std::string_view opening_comment(std::string_view file) {
  return file.starts_with("//") ? trimmed(file.substr(2, file.find('\n') - 2)) : "";
}

}  // namespace mlpviz
