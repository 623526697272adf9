#include "commands/explain/answers.h"

#include <nlohmann/json.hpp>

#include "core/base/numbers.h"

namespace mlpviz {
namespace {

void gather(const Json& found, const Json& key, const std::string& place, Answers& answers);

void gather_object(const Json& found, const Json& key, const std::string& place, Answers& answers) {
  Names known;
  for (const auto& item : key.items()) known.push_back(item.key());
  with_context(place.empty() ? "at the top" : place, [&] { check_keys(found, known); });
  for (const auto& item : found.items())
    gather(item.value(), key[item.key()], place.empty() ? item.key() : place + "." + item.key(), answers);
}

// Only the steps may end early: in any other short list, it is not clear which numbers are meant.
void gather_list(const Json& found, const Json& key, const std::string& place, Answers& answers) {
  const Json list = found.is_array() ? found : Json::array({found});
  if (list.size() > key.size() || (list.size() < key.size() && place != "steps"))
    refuse("{} needs a list of {}, and has {}; write null for what is left out", place, key.size(),
           list.size());
  for (std::size_t k = 0; k < list.size(); ++k)
    gather(list[k], key[k], fmt::format("{}[{}]", place, k), answers);
}

void gather(const Json& found, const Json& key, const std::string& place, Answers& answers) {
  if (found.is_null() || key.is_string()) return;
  if (key.is_object()) return gather_object(found, key, place, answers);
  if (key.is_array()) return gather_list(found, key, place, answers);
  const std::optional<double> number = to_number(found.is_string() ? found.get<std::string>() : found.dump());
  if (!number) refuse("{} needs a number, and has {:.40}", place, found.dump(-1, ' ', true));
  answers[place] = {*number, key.get<double>()};
}

Json without_headings(Json document) {
  for (const char* heading : {"format", "version", "title", "name", "seed", "style", "learning"})
    document.erase(heading);
  return document;
}

}  // namespace

Json read_answers(const std::filesystem::path& file) {
  Json document = read_json(file);
  return with_context(file.string(), [&] {
    check_document(document, "explanation");
    const bool whole = document.contains("steps") || document.contains("format");
    if (whole) return document;
    Json sheet{{"steps", Json::array({without_headings(document)})}};
    if (document.contains("seed")) sheet["seed"] = document["seed"];
    return sheet;
  });
}

Answers answers_in(const Json& document, const Json& key) {
  Answers answers;
  gather(without_headings(document), key, "", answers);
  return answers;
}

}  // namespace mlpviz
