#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "commands/settings/checks.h"
#include "commands/settings/defaults.h"
#include "commands/train/run_folder.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

Dataset gate_dataset() {
  Dataset dataset;
  dataset.train = {{4, 2, {0, 0, 0, 1, 1, 0, 1, 1}}, {4, 1, {0, 1, 1, 0}}};
  dataset.truth_table = true;
  return dataset;
}

Dataset table_dataset() {
  Dataset dataset = gate_dataset();
  dataset.source = Source::table_file;
  dataset.truth_table = false;
  return dataset;
}

Settings resolved(const Options& options, const Dataset& dataset = gate_dataset()) {
  const Choices choices = choices_from(options, kTrain);
  return settings_for(choices, settings_from(choices).data, dataset);
}

Settings resolved_over(std::string_view problem, Options options) {
  const Scratch folder;
  options.push_back({"problem", folder.write("problem.json", problem)});
  return resolved(options);
}

std::string refusal_of(const Options& options) {
  try {
    resolved(options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace

TEST_CASE("flags win over the problem, that over its base, and that over the defaults") {
  const Scratch folder;
  folder.write("in/base.json",
               R"({"eta": 1, "epochs": 7, "seed": 3, "data": "a.csv", "parameters": {"a": 1, "b": 2}})");
  const auto file = folder.write("problem.json", R"({"base": "in/base.json", // a comment
                                                    "eta": 2, "epochs": 8, "format": "svg"})");
  const Settings settings = resolved({{"problem", file}, {"eta", "3"}, {"set", "b=5"}});
  CHECK(settings.learning.eta == 3);
  CHECK(settings.learning.epochs == 8);
  CHECK(settings.network.seed == 3);
  CHECK(settings.network.hidden == std::vector<std::size_t>{4});
  CHECK(settings.data.data == folder / "in/a.csv");
  CHECK(settings.data.parameters == std::map<std::string, double>{{"a", 1}, {"b", 5}});
  CHECK(settings.pictures.formats == std::vector{Format::svg});
}

TEST_CASE("a problem file's faults are named with their place") {
  const Scratch folder;
  const auto refusal = [&](std::string_view text) {
    return refusal_of({{"problem", folder.write("p.json", text)}});
  };
  CHECK(contains(refusal(R"({"etta": 1})"), "p.json: the key 'etta' is not a setting. Did you mean 'eta'?"));
  CHECK(contains(refusal(R"({"eta": 1, "eta": 2})"), "'eta' is repeated"));
  CHECK(contains(refusal(R"({"epochs": 2.5})"), "p.json: epochs: '2.5' is not a whole number"));
  CHECK(contains(refusal(R"({"epochs": -1})"), "p.json: epochs"));
  CHECK(contains(refusal("{\n\"eta\": }"), "line 2"));
  CHECK(contains(refusal(R"({"base": "p.json"})"), "circle"));
  CHECK(contains(refusal(R"({"version": 3})"), "version"));
  CHECK(contains(refusal(R"({"formula": "x", "data": "a.csv"})"), "exclude each other"));
  CHECK(contains(refusal(R"({"rows": )" + std::string(100000, '[')), "nested"));
  CHECK(contains(refusal("{\"title\": \"caf\xe9\"}"), "UTF-8"));
  CHECK(refusal("\xef\xbb\xbf{\r\n}") == "accepted");
}

TEST_CASE("every setting refuses an empty value, and every key null and a nested list") {
  const Scratch folder;
  for (const Setting& setting : all_settings()) {
    INFO(setting.key);
    if ((setting.commands & kTrain) != 0)
      CHECK(contains(refusal_of({{setting.flag, ""}}), "--" + setting.flag));
    for (const std::string value : {"null", "[[[1]]]", R"("")"}) {
      const auto file = folder.write("p.json", fmt::format(R"({{"{}": {}}})", setting.key, value));
      CHECK(contains(refusal_of({{"problem", file}}), "p.json: " + setting.key));
    }
  }
}

TEST_CASE("every setting that takes numbers or names refuses what is neither") {
  for (const Setting& setting : all_settings()) {
    const bool numeric = setting.placeholder == "N" || setting.placeholder == "N,..." ||
                         setting.placeholder.starts_with('X') || setting.placeholder == "SHARE";
    if ((setting.commands & kTrain) == 0 || setting.flag == "encoding" || (!numeric && setting.words.empty()))
      continue;
    for (const char* value : {"nan", "inf", "-1e99", "1e99", "0x10", "1,,2", "1 2", "five", "-1"}) {
      if (setting.flag == "init-biases" && value == std::string("-1")) continue;
      CHECK_MESSAGE(contains(refusal_of({{setting.flag, value}}), "--" + setting.flag), setting.flag, " ",
                    value);
    }
  }
}

TEST_CASE("values just past their range are refused") {
  for (const Option& option : Options{{"eta", "0"},
                                      {"eta", "1e-50"},
                                      {"momentum", "1"},
                                      {"test-split", "1"},
                                      {"batch", "0"},
                                      {"hidden", "0"},
                                      {"hidden", "8--8"},
                                      {"activation", "softmax"},
                                      {"init", "uniform:1..-1"},
                                      {"init", "grid:0..1:0"},
                                      {"init", "he:0..1"},
                                      {"stop", "error"},
                                      {"stop", "error=-1"},
                                      {"stop", "accuracy=95"},
                                      {"levels", "1,1"},
                                      {"size", "1280"},
                                      {"size", "99999x720"},
                                      {"frames", "100001"},
                                      {"format", "png,png"},
                                      {"video", "a.avi"},
                                      {"log-every", "0"},
                                      {"sample", "0"},
                                      {"set", "a"}}) {
    CHECK_MESSAGE(contains(refusal_of({option}), "--" + option.name), option.name, " ", option.value);
  }
  CHECK(contains(refusal_of({{"activation", "sigmod"}}), "Did you mean 'sigmoid'?"));
  CHECK(contains(refusal_of({{"eta", "1"}, {"eta", "2"}}), "twice"));
}

TEST_CASE("values are read as people type them") {
  const Settings settings = resolved({{"hidden", "8-4, 2"},
                                      {"epochs", "1e3"},
                                      {"seed", "010"},
                                      {"activation", "ReLU"},
                                      {"features", "max(x,y),x*y"},
                                      {"stop", "max_error=0.1"},
                                      {"missing", "none"}});
  CHECK(settings.network.hidden == std::vector<std::size_t>{8, 4, 2});
  CHECK(settings.learning.epochs == 1000);
  CHECK(settings.network.seed == 10);
  CHECK(settings.network.activation == std::vector{Activation::relu});
  CHECK(settings.data.features == std::vector<std::string>{"max(x,y)", "x*y"});
  CHECK(settings.learning.stop == StopRule{StopRule::Figure::max_error, 0.1});
  CHECK(settings.data.format.missing == std::vector<std::string>{"none"});
}

TEST_CASE("an inherited setting gives way to the flag that makes it pointless") {
  CHECK(resolved_over(R"({"eta": 2})", {{"optimizer", "adam"}}).learning.eta == 0.001F);
  CHECK(resolved_over(R"({"eta": 2})", {{"optimizer", "sgd"}}).learning.eta == 2);
  CHECK(resolved_over(R"({"batch": 1})", {{"optimizer", "rprop"}}).learning.batch == kFullBatch);
  CHECK(resolved_over(R"({"loss": "cross-entropy"})", {{"output-activation", "linear"}}).learning.loss ==
        Loss::squared);
  CHECK(resolved_over(R"({"frame_epochs": [0, "last"]})", {{"frames", "3"}}).pictures.frame_epochs.empty());
  CHECK(resolved_over(R"({"rows": [[0, 1]], "title": "Old"})", {{"formula", "x"}}).pictures.title == "x");
  CHECK(resolved_over(R"({"format": "png"})", {{"video", "a.mp4"}}).pictures.formats.empty());

  const NetworkSettings redrawn =
      resolved_over(
          R"({"weights": [{"activation": "tanh", "weights": [[1, 1], [1, 1], [1, 1]], "biases": [0, 0, 0]},
                     {"weights": [[1, 1, 1]], "biases": [0]}]})",
          {{"init", "xavier"}})
          .network;
  CHECK_FALSE(redrawn.weights);
  CHECK(redrawn.hidden == std::vector<std::size_t>{3});
  CHECK(redrawn.activation == std::vector{Activation::tanh});

  const Settings adam = resolved_over(R"({"momentum": 0.9})", {{"optimizer", "adam"}});
  CHECK_FALSE(settings_json(adam, gate_dataset()).contains("momentum"));
}

TEST_CASE("the defaults suit the data") {
  Dataset dataset = gate_dataset();
  CHECK(resolved({}, dataset).learning == Learning{});
  dataset.coding.task = Task::regress;
  CHECK(resolved({}, dataset).network.output_activation == Activation::linear);

  dataset = gate_dataset();
  dataset.coding.classes = {"a", "b", "c"};
  CHECK(resolved({}, dataset).network.output_activation == Activation::softmax);
  CHECK(resolved({}, dataset).learning.loss == Loss::cross_entropy);

  const Settings table = resolved({}, table_dataset());
  CHECK(table.learning == Learning{.loss = Loss::cross_entropy,
                                   .optimizer = Optimizer::adam,
                                   .eta = 0.01F,
                                   .decay = 0.03F,
                                   .batch = 64,
                                   .shuffle = true,
                                   .epochs = 1000,
                                   .schedule = {Schedule::Kind::cosine}});
  CHECK(table.output.log_every == 5);
  CHECK(resolved({{"epochs", "20000"}}, table_dataset()).output.log_every == 100);

  const Settings perceptron = resolved({{"hidden", "none"}, {"activation", "step"}}, table_dataset());
  CHECK(perceptron.network.output_activation == Activation::step);
  CHECK(perceptron.learning.optimizer == Optimizer::sgd);
  CHECK(perceptron.pictures.spacing == Spacing::step);
}

}  // namespace mlpviz::testing
