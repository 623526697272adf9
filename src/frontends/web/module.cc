// What the module exports to a page, and imports from it. commands/playground/page/worker.js is the other
// side.
#include <map>
#include <optional>

#include "commands/playground/responder.h"
#include "mlpviz/evaluate.h"

extern "C" {
[[clang::import_module("page"), clang::import_name("textWidth")]] double page_text_width(const char* text,
                                                                                         std::size_t bytes,
                                                                                         int weight);
[[clang::import_module("page"), clang::import_name("respond")]] void page_respond(const char* json,
                                                                                  std::size_t bytes,
                                                                                  const double* shapes,
                                                                                  std::size_t count);
}

namespace {

class PageMeasure : public mlpviz::TextMeasure {
 public:
  double width(std::string_view text, const mlpviz::Font& font) const override {
    constexpr std::size_t kMostKept = 10'000;
    if (widths_.size() > kMostKept) widths_.clear();
    const auto [known, is_new] = widths_.try_emplace({font.weight, std::string(text)});
    if (is_new) known->second = page_text_width(text.data(), text.size(), static_cast<int>(font.weight));
    return known->second * font.size;
  }

 private:
  mutable std::map<std::pair<mlpviz::Weight, std::string>, double> widths_;  // at size 1
};

const PageMeasure measure;
std::string input;
std::optional<mlpviz::Responder> responder;

}  // namespace

extern "C" {

// (1 + 2^-13)^2 - (1 + 2^-12) is 2^-26, of which a rounded product leaves nothing.
[[clang::export_name("roundsOnce")]] bool rounds_once() {
  const mlpviz::Matrix factor{1, 1, {1 + 0x1p-13F}};
  const mlpviz::Network neuron{{{mlpviz::Activation::linear, factor, {-1 - 0x1p-12F}}}};
  return mlpviz::outputs_of(neuron, factor).values[0] == 0x1p-26F;
}

// Where the page writes the catalogue, or a request.
[[clang::export_name("makeRoom")]] char* make_room(std::size_t bytes) {
  input.resize(bytes);
  return input.data();
}

[[clang::export_name("load")]] void load() { responder.emplace(input, measure); }

[[clang::export_name("request")]] void request() {
  const mlpviz::Response response = responder.value().respond(input);
  page_respond(response.json.data(), response.json.size(), response.shapes.data(), response.shapes.size());
}
}
