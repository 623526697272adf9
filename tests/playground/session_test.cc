#include "commands/playground/session.h"

#include <doctest/doctest.h>

#include <map>

#include "commands/playground/offers.h"
#include "commands/playground/screen.h"
#include "commands/playground/sketch.h"
#include "core/base/numbers.h"
#include "core/base/random.h"
#include "io/store/weights_file.h"
#include "mlpviz/problem.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

Catalogue carried(const Options& flags, bool with_others = false, const std::filesystem::path& folder = ".") {
  return catalogue_in(catalogue_bytes(catalogue_for(flags, with_others, folder, {})));
}

Network shown(Session& session) { return session.timeline().snapshot_at(session.epoch()).network; }

void restore(Session& session, const Options& address) {
  session.open(address);
  while (session.is_catching_up()) session.catch_up(1);
}

void check_command_repeats(Session& session, const Shell& shell) {
  REQUIRE(session.why_unrepeatable() == "");
  INFO(session.command());
  shell.output(session.command() + " --frames none --out run --overwrite");
  CHECK(shell.read("run/weights.json") == weights_text(shown(session), session.setup().dataset->coding));
}

}  // namespace

TEST_CASE("each set of patterns that a page offers is that of the same flags") {
  std::size_t compared = 0;
  for (const Offer& offer : carried({}, true)) {
    for (const OfferedData& data : offer.data) {
      Options flags;
      for (const auto& [name, value] : data.keys[0].parameters)
        flags.push_back({"set", name + "=" + exact_text(value)});
      if (offer.features_are_open) flags.push_back({"features", offer.features.back()});
      for (const std::string hidden : {"none", "3"}) {
        const Options all = changed(flags, {{"hidden", hidden}, {"init-biases", "0.1"}, {"epochs", "0"}});
        INFO(offer.name, " ", hidden, " ", flags.empty() ? "" : flags[0].value);
        const Setup setup = set_up(offer, all, {});
        const Problem expected = problem(offer.name, all);
        CHECK(setup.dataset->coding == expected.dataset.coding);
        CHECK(setup.dataset->train.inputs == expected.dataset.train.inputs);
        CHECK(setup.dataset->train.targets == expected.dataset.train.targets);
        CHECK(setup.start == expected.network);
        CHECK(setup.settings.learning.eta == expected.learning.eta);
        ++compared;
      }
    }
  }
  CHECK(compared > 100);
}

TEST_CASE("the command repeats a run before its end, at it and past it") {
  const Shell shell;
  const Catalogue catalogue =
      carried({{"problem", "xor"}, {"eta", "2"}, {"schedule", "cosine"}, {"epochs", "3000"}});
  Session session(catalogue);
  check_command_repeats(session, shell);
  session.change({{"momentum", "0.5"}, {"seed", "2"}});
  session.advance(100, 1e3);
  CHECK(session.epoch() == 100);
  check_command_repeats(session, shell);
  session.advance(3000, 1e3);
  REQUIRE(session.timeline().status() == Status::converged);
  CHECK(!contains(session.command(), "--stop"));
  check_command_repeats(session, shell);
  const Epoch converged = session.epoch();
  session.advance(50, 1e3);
  CHECK(session.epoch() == converged + 50);
  check_command_repeats(session, shell);
  session.show(37);
  check_command_repeats(session, shell);
}

TEST_CASE("a table's page follows the table's defaults, with validation too") {
  const Shell shell;
  shell.output(
      R"sh(seq 120 | awk 'BEGIN { print "a,b,kind,y" } { print $1 % 7 "," sin($1) ",k" $1 % 3 "," ($1 % 7 > 3) }' >t.csv)sh");
  const Catalogue catalogue =
      carried({{"data", (shell / "t.csv").string()}, {"validation-split", "0.2"}, {"patience", "2"}}, true,
              shell.path());
  CHECK(catalogue.size() == 1);
  Session session(catalogue);
  session.change({{"activation", "sigmoid"}, {"hidden", "5"}, {"optimizer", "sgd"}});
  restore(session, changed(session.address(), {{"epoch", "60"}}));
  CHECK(session.epoch() == 60);
  check_command_repeats(session, shell);
}

TEST_CASE("after any changes, the address restores the weights, and earlier epochs are as they were") {
  const Catalogue catalogue =
      carried({{"problem", "moons"}, {"points", "20"}, {"test-points", "5"}, {"epochs", "150"}});
  const Options changes{
      {"eta", "0.02"},      {"eta", "default"},   {"batch", "3"},         {"optimizer", "adam"},
      {"optimizer", "sgd"}, {"decay", "0.001"},   {"activation", "relu"}, {"w1_1_1", "0.25"},
      {"t2_1", "-1"},       {"point", "0,0.5,2"}, {"point", "none"},      {"only-points", "true"},
      {"hidden", "3"},      {"set", "noise=0.3"}, {"features", "x*y"},    {"dropout", "0.2"}};
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    INFO("seed ", seed);
    Random random(seed, Stream::train_points);
    Session session(catalogue);
    std::map<Epoch, Network> seen;
    for (int turn = 0; turn < 12; ++turn) {
      if (random.below(4) == 0) session.show(random.below(session.epoch() + 1));
      for (int change = 0; change < 2; ++change) session.change({changes[random.below(changes.size())]});
      seen.erase(seen.lower_bound(session.epoch()), seen.end());
      seen[session.epoch()] = shown(session);
      session.advance(random.below(90), 1e3);
      seen[session.epoch()] = shown(session);
    }
    Session other(catalogue);
    for (const auto& [epoch, network] : seen) {
      session.show(epoch);
      CHECK(shown(session) == network);
      restore(other, session.address());
      CHECK(shown(other) == network);
    }
  }
}

TEST_CASE("a rate that is changed on the way gives the weights of two runs in a row") {
  const Shell shell;
  shell.output(
      "mlpviz train --problem xor --epochs 300 --frames none --out a && "
      "mlpviz train --problem xor --weights a --eta 2 --epochs 200 --frames none --out b");
  const Catalogue catalogue = carried({{"problem", "xor"}});
  Session session(catalogue);
  restore(session, {{"at", "300"}, {"eta", "2"}, {"epoch", "500"}});
  CHECK(shown(session) == read_weights(shell / "b").network);
  CHECK(contains(session.why_unrepeatable(), "settings changed at epoch 300"));
  session.reset();
  CHECK(session.command() == "mlpviz train --problem xor --eta 2 --epochs 0");
  session.change({{"eta", "0.5"}});
  CHECK(session.address().empty());
}

TEST_CASE("a change that is taken back in the same epoch leaves no trace") {
  const Shell shell;
  const Catalogue catalogue = carried({{"problem", "xor"}, {"optimizer", "adam"}});
  Session session(catalogue);
  session.advance(20, 1e3);
  session.change({{"optimizer", "rprop"}});
  session.change({{"optimizer", "adam"}});
  session.advance(20, 1e3);
  check_command_repeats(session, shell);
}

TEST_CASE("a change is learned after a schedule has run out, and what follows a change is said") {
  const Catalogue catalogue = carried({{"problem", "xor"}, {"schedule", "cosine"}, {"epochs", "200"}});
  Session session(catalogue);
  session.advance(200, 1e3);
  CHECK(session.change({{"t2_1", "5"}}) == "With this change, schedule is now constant.");
  session.advance(200, 1e3);
  CHECK(shown(session).layers[1].threshold(0) < 4.5);
  CHECK(session.change({{"optimizer", "adam"}}) == "With this change, eta is now 0.001.");
  CHECK(session.change({{"decay", "0.1"}}) == "");
}

TEST_CASE("a reset keeps the weights that were set at the start, and a second one drops them") {
  const Catalogue catalogue = carried({{"problem", "xor"}});
  Session session(catalogue);
  restore(session, {{"w1_1_1", "5"}, {"at", "3"}, {"w1_1_2", "4"}, {"epoch", "9"}});
  session.reset();
  CHECK(session.address() == Options{{"w1_1_1", "5"}});
  session.reset();
  CHECK(shown(session) == problem("xor").network);
}

TEST_CASE("the plane stays in view for one point alone, and a stored run follows a dark system") {
  const Shell shell;
  shell.output("mlpviz train --problem circle --epochs 0 --frames none --out run");
  const Catalogue catalogue = carried({{"problem", (shell / "run").string()}});
  Session session(catalogue);
  const Names views = looks_of(session, {}).views;
  session.change({{"only-points", "true"}, {"point", "4,4,1"}});
  CHECK(looks_of(session, {}).views == views);
  CHECK(looks_of(session, {}).ranges.at("x").low < -5);
  CHECK(looks_of(session, {.dark = true}).theme == ThemeName::dark);
  session.change({{"theme", "light"}});
  CHECK(looks_of(session, {.dark = true}).theme == ThemeName::light);
}

TEST_CASE("a refusal names its cause, and leaves the run as it was") {
  const Catalogue catalogue = carried({{"problem", "circle"}});
  Session session(catalogue);
  session.advance(3, 1e3);
  const Network before = shown(session);
  const std::vector<std::pair<Option, const char*>> cases{{{"eta", "fast"}, "--eta"},
                                                          {{"hidden", "2000,2000"}, "too large"},
                                                          {{"hidden", "900,900"}, "500 patterns"},
                                                          {{"set", "noise=0.7"}, "0, 0.1, 0.3 or 0.5"},
                                                          {{"set", "size=1"}, "no parameter"},
                                                          {{"features", "x^5"}, "x*y"},
                                                          {{"data", "a.csv"}, "cannot be changed"},
                                                          {{"w9_1_1", "1"}, "no weight w9_1_1"},
                                                          {{"w1_1_1", "nan"}, "w1_1_1"},
                                                          {{"point", "1,2,3"}, "from 1 to 2"},
                                                          {{"point", "1,2"}, "3 numbers"},
                                                          {{"patience", "3"}, "no effect"},
                                                          {{"views", "pain"}, "plane"},
                                                          {{"activation", "step"}, "step"},
                                                          {{"problem", "xor"}, "circle"}};
  for (const auto& [change, cause] : cases) {
    CHECK_THROWS_WITH_AS(session.change({change}), doctest::Contains(cause), InputError);
    CHECK(session.address() == Options{{"epoch", "3"}});
    CHECK(shown(session) == before);
  }
}

TEST_CASE("a sampled formula is near the true one between its nodes") {
  const Catalogue catalogue = carried({{"problem", "circle"}});
  const Setup setup = set_up(catalogue[0], {{"features", "sin(y),x*y"}}, {});
  const Matrix inputs = setup.dataset->network_inputs({{1.3}, {-2.2}});
  CHECK(inputs.values[2] == doctest::Approx(std::sin(-2.2)).epsilon(0.01));
  CHECK(inputs.values[3] == doctest::Approx(1.3 * -2.2).epsilon(0.002));
}

TEST_CASE("a sketch is centred and sized as MNIST's digits, wherever it was drawn") {
  Coding coding{.inputs = std::vector<Column>(784, {"", {0, 255}, {}}), .image = ImageShape{28, 28}};
  const std::vector<float> bar = inputs_of_sketch({{{10, 10}, {10, 50}}}, coding);
  CHECK(bar == inputs_of_sketch({{{200, 30}, {200, 190}}}, coding));
  for (std::size_t row = 0; row < 28; ++row) {
    CHECK(bar[row * 28 + 13] == bar[row * 28 + 14]);
    CHECK((bar[row * 28 + 13] > 0) == (row >= 4 && row < 24));
    CHECK(bar[row * 28 + 11] == 0);
  }
  CHECK(inputs_of_sketch({}, coding).empty());
}

}  // namespace mlpviz::testing
