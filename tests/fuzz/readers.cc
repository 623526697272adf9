// The entry for libFuzzer; see scripts/fuzz. A reader may refuse its input, and do nothing worse.
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "commands/settings/choices.h"
#include "io/data/formula.h"
#include "io/data/idx.h"
#include "io/data/load.h"
#include "io/store/weights_file.h"
#include "support/scratch.h"

namespace mlpviz::testing {
namespace {

void read_table(const std::string& bytes) {
  static const Scratch scratch;
  DataSettings settings;
  settings.data = scratch.write("table.csv", bytes);
  load_data(settings, {});
}

void read_idx(const std::string& bytes) {
  const IdxArray array = parse_idx(bytes);
  if (array.items() == 0) return;
  [[maybe_unused]] const volatile std::uint8_t last = array.item(array.items() - 1).back();
}

void read_formula(const std::string& bytes) {
  Random random(1, Stream::train_points);
  Formula(bytes, Names{"x", "y", "bill length"}, &random)(std::vector{0.5, -2.0, 0.0});
}

void read_document(const std::string& bytes) {
  const Json document = parse_json(bytes);
  if (document.contains("layers")) {
    weights_in(document);
    return;
  }
  Choices choices;
  add_keys(choices, document, "problem.json", -1);
  settings_from(choices_over(choices, {}, kTrain));
}

const std::map<std::string, void (*)(const std::string&)> kReaders{
    {"table", read_table}, {"idx", read_idx}, {"formula", read_formula}, {"document", read_document}};

}  // namespace
}  // namespace mlpviz::testing

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const auto read = mlpviz::testing::kReaders.at(std::getenv("READER"));
  try {
    read({bytes, size});
  } catch (const mlpviz::InputError&) {  // a refusal is no fault
  }
  return 0;
}
