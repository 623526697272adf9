#include "mlpviz/list.h"

#include <nlohmann/json.hpp>

#include "report/layout.h"
#include "store/json.h"
#include "store/problems.h"

namespace mlpviz {

Report list_problems() {
  const Names names = built_in_names();
  std::size_t width = 0;
  for (const std::string& name : names) width = std::max(width, name.size());

  std::string text;
  Json document = new_document("problems");
  for (const std::string& name : names) {
    const Json problem = parse_json(built_in_problem(name).value());
    const std::string title = problem.value("title", name);
    text += wrapped_words(fmt::format("{:<{}}  ", name, width), problem.value("description", title));
    document["problems"].push_back(
        {{"name", name}, {"title", title}, {"description", problem.value("description", "")}});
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

}  // namespace mlpviz
