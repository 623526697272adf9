#include "io/files/json.h"

#include <nlohmann/json.hpp>
#include <set>

#include "core/base/numbers.h"
#include "io/files/files.h"
#include "io/files/utf8.h"

namespace mlpviz {
namespace {

int format_version(std::string_view kind) {
  return kind == "run" || kind == "sweep" || kind == "weights" ? 2 : 1;
}

// Reads a text without building anything, to refuse what the library would let through.
class JsonInspector : public Json::json_sax_t {
 public:
  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(std::size_t) override { return enter(); }
  bool start_array(std::size_t) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second) refuse("the key '{}' is repeated", name);
    if (keys_.back().size() > kMostJsonKeys) refuse("an object may have at most {} keys", kMostJsonKeys);
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
    const std::string_view message = error.what();
    refuse("this is not JSON: {:.300}", message.substr(message.find("] ") + 2));
  }

 private:
  bool enter() {
    if (keys_.size() == kMostJsonDepth)
      refuse("lists and objects may be nested at most {} deep", kMostJsonDepth);
    keys_.emplace_back();
    return true;
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> keys_;
};

std::string plain_json_text(const Json& value) {
  if (value.is_number_float()) return exact_text(value.get<double>());
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void append_json(const Json& value, std::size_t depth, std::string& text) {
  if (!value.is_structured() || value.empty()) {
    text += plain_json_text(value);
    return;
  }
  const auto is_sentence = [](const Json& item) {
    return item.is_string() && item.get_ref<const std::string&>().ends_with('.');
  };
  const bool one_line = value.is_array() && value.front().is_primitive() && !is_sentence(value.front());
  const std::string next_line = "\n" + std::string(2 * depth, ' ');
  text += value.is_array() ? '[' : '{';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) text += one_line ? ", " : ",";
    if (!one_line) text += next_line + "  ";
    if (value.is_object()) text += plain_json_text(item.key()) + ": ";
    append_json(*item, depth + 1, text);
  }
  if (!one_line) text += next_line;
  text += value.is_array() ? ']' : '}';
}

}  // namespace

Json parse_json(std::string_view text) {
  if (!is_valid_utf8(text)) refuse("this is not UTF-8 text; save it as UTF-8");
  JsonInspector inspector;
  Json::sax_parse(text, &inspector, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  Json document = Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  if (!document.is_object()) refuse("expected one JSON object, in braces");
  return document;
}

Json read_json(const std::filesystem::path& path) {
  const std::string text = read_file(path, kMostJsonBytes);
  return with_context(path.string(), [&] { return parse_json(text); });
}

std::string json_text(const Json& value) {
  std::string text;
  append_json(value, 0, text);
  return text += '\n';
}

Json json_of(float value) {
  // Rounding the short decimal twice, to double and then to float, can miss by a bit.
  const double shortest = to_number(exact_text(value)).value();
  return static_cast<float>(shortest) == value ? shortest : static_cast<double>(value);
}

Json new_document(std::string_view kind) {
  return {{"format", fmt::format("mlpviz-{}", kind)}, {"version", format_version(kind)}};
}

void check_document(const Json& document, std::string_view kind) {
  const Json format = new_document(kind)["format"];
  if (document.value("format", format) != format) {
    refuse("its format is {}, where {} is needed", document["format"].dump(), format.dump());
  }
  const Json version = document.value("version", Json(1));
  if (version != 1 && version != format_version(kind)) {
    refuse("its version is {}, and this release reads up to version {}", version.dump(),
           format_version(kind));
  }
}

bool is_version_1(const Json& document) { return document.value("version", Json()) == 1; }

void check_keys(const Json& object, const Names& known) {
  if (!object.is_object()) refuse("expected an object with the keys {}", listed(known, "and"));
  for (const auto& item : object.items()) {
    if (std::ranges::contains(known, item.key())) continue;
    refuse("the key '{}' is not {}.{}", item.key(), listed(known, "or"), suggestion(item.key(), known));
  }
}

const Json& required(const Json& object, std::string_view key) {
  if (!object.contains(key)) refuse("the key '{}' is missing", key);
  return object[key];
}

}  // namespace mlpviz
