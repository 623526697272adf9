#include "mlpviz/list.h"

#include <nlohmann/json.hpp>

#include "commands/report/terminal_text.h"
#include "io/files/json.h"
#include "io/store/problems.h"
#include "mlpviz/options.h"

namespace mlpviz {

Report list_problems() {
  const Names names = built_in_names();
  std::size_t width = 0;
  for (const std::string& name : names) width = std::max(width, name.size());

  std::string text;
  Json document = new_document("problems");
  for (const std::string& name : names) {
    const std::string_view file = built_in_problem(name).value();
    const std::string_view description = opening_comment(file);
    text += wrapped_words(fmt::format("{:<{}}  ", name, width), description);
    document["problems"].push_back(
        {{"name", name}, {"title", parse_json(file).value("title", name)}, {"description", description}});
  }
  return {.text = text, .json = json_text(document)};
}

Report show_problem(std::string_view name) {
  const std::optional<std::string_view> text = built_in_problem(name);
  if (!text)
    refuse("'{}' is not a built-in problem; `mlpviz list` names them.{}", name,
           suggestion(name, built_in_names()));
  return {.text = std::string(*text), .json = json_text(parse_json(*text))};
}

std::string version() { return MLPVIZ_VERSION; }

}  // namespace mlpviz
