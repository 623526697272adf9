#include "mlpviz/draw.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/model/picture_checks.h"
#include "core/views/view.h"
#include "support/made_up.h"

namespace mlpviz::testing {
namespace {

// What a program with a canvas of its own would bring.
const struct EvenLetters : TextMeasure {
  double width(std::string_view text, const Font& font) const override {
    return 0.5 * font.size * static_cast<double>(text.size());
  }
} kLetters;

bool shows(const Picture& picture, std::string_view words) {
  const auto says_it = [&](const Shape& shape) {
    const auto* const text = std::get_if<Text>(&shape);
    return text != nullptr && text->text.find(words) != std::string::npos;
  };
  return std::ranges::any_of(picture.still, says_it) || std::ranges::any_of(picture.moving, says_it);
}

// The captions and the ticks of the axes, with their places.
std::vector<Text> labels_of(const Picture& picture) {
  std::vector<Text> labels;
  for (const Shape& shape : picture.still)
    if (const auto* const text = std::get_if<Text>(&shape)) labels.push_back(*text);
  return labels;
}

Trainer xor_trainer(const TrainerOptions& options = {}) {
  const Dataset data = xor_dataset();
  return {make_network({2, 2, 1}),
          make_dataset(data.train.inputs, data.train.targets, Task::classify),
          {.stop = {StopRule::Figure::error, 0.0005}},
          options};
}

Trainer random_trainer(Random& random) {
  const std::size_t rows = 1 + random.below(30);
  const std::size_t inputs = 1 + random.below(3);
  const Task task = random.below(3) == 0 ? Task::regress : Task::classify;
  Patterns patterns = random_dataset(random, rows, inputs, 1 + random.below(3)).train;
  for (float& label : patterns.targets.values)
    if (patterns.targets.columns == 1) label = static_cast<float>(random.below(rows < 8 ? 2 : 4));
  Dataset data = make_dataset(patterns.inputs, patterns.targets, task);
  if (random.below(2) == 0) data.test = data.train;
  std::vector<std::size_t> widths{inputs};
  for (std::size_t hidden = random.below(3); hidden > 0; --hidden) widths.push_back(1 + random.below(5));
  widths.push_back(data.train.targets.columns);
  const bool can_compete = task == Task::classify && widths.back() > 1;
  const NetworkOptions options{
      .activation = std::vector(widths.size() - 2, static_cast<Activation>(random.below(5))),
      .output_activation = task == Task::regress ? Activation::linear
                           : can_compete         ? Activation::softmax
                                                 : Activation::sigmoid,
      .init = {static_cast<Init::Kind>(random.below(5))}};
  return {make_network(widths, options), data, {.eta = random.below(4) == 0 ? 30 : 0.1F, .epochs = 6}};
}

}  // namespace

TEST_CASE("a picture tells where the run stands") {
  Trainer trainer = xor_trainer();
  CHECK(shows(draw(trainer, {}, kLetters), "epoch 0"));
  trainer.step();
  const Picture stepped = draw(trainer, {}, kLetters);
  CHECK(shows(stepped, "update 1"));
  CHECK(shows(stepped, "just presented"));
  trainer.run_epochs(100);
  const Picture running = draw(trainer, {}, kLetters);
  CHECK(shows(running, "epoch 100"));
  CHECK_FALSE(shows(running, "converged"));
  CHECK_FALSE(shows(running, "just presented"));
  trainer.run();
  CHECK(shows(draw(trainer, {}, kLetters), "4 of 4 right · converged"));
}

TEST_CASE("the error of a run that is taken step by step is drawn after each step") {
  const auto corners = [](const Picture& picture) {
    const auto path = std::ranges::find_if(
        picture.moving, [](const Shape& shape) { return std::holds_alternative<Path>(shape); });
    return std::get<Path>(*path).lines.at(0).size();
  };
  Trainer jumpy(make_network({2, 1}, {.output_activation = Activation::linear}), xor_trainer().dataset(),
                {.eta = 1.5F});
  for (int step = 0; step < 3; ++step) jumpy.step();
  CHECK(corners(draw(jumpy, {.views = {"error"}}, kLetters)) == 4);
}

TEST_CASE("the axes of a run in progress change only when it outgrows them") {
  Trainer trainer = xor_trainer();
  trainer.run_epochs(1000);
  std::vector<Text> labels;
  std::size_t changes = 0;
  while (trainer.run_epochs(25) == Status::running) {
    std::vector<Text> now = labels_of(draw(trainer, {}, kLetters));
    if (now != labels) ++changes;
    labels = std::move(now);
  }
  CHECK(changes == 2);  // the epochs up to 2,000, and then up to 5,000
}

TEST_CASE("frames share all that is still, and show the weights of their epochs") {
  Trainer trainer = xor_trainer();
  trainer.run_epochs(1500);
  Frames frames(trainer, {}, kLetters);
  Frames neuron_values(trainer, {.views = {"outputs"}}, kLetters);
  trainer.run();
  for (const Epoch epoch : {1234, 7, 1500}) {
    CHECK(frames.at(epoch).still == frames.at(0).still);
    Trainer straight = xor_trainer();
    straight.run_epochs(epoch);
    CHECK(neuron_values.at(epoch).moving == draw(straight, {.views = {"outputs"}}, kLetters).moving);
  }
  CHECK_THROWS_WITH_AS(frames.at(1501), "the run has come to epoch 1,500, not to 1,501", InputError);
}

TEST_CASE("every view draws a run at any moment, or says why it does not apply") {
  std::set<std::string_view> drawn;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    Random random(seed, Stream::order);
    Trainer trainer = random_trainer(random);
    for (int moment = 0; moment < 4; ++moment) {
      for (const View& view : all_views()) {
        CAPTURE(view.name);
        const PictureOptions options{.views = {std::string(view.name)}};
        if (view.obstacle({trainer.learning(), *trainer.dataset(), trainer.network()})) {
          CHECK_THROWS_AS(draw(trainer, options, kLetters), InputError);
        } else if (view.name != "landscape" || seed <= 5) {
          CHECK_NOTHROW(check_picture(draw(trainer, options, kLetters)));
          drawn.insert(view.name);
        }
      }
      if (moment == 0) trainer.step();
      trainer.run_epochs(static_cast<Epoch>(moment) * 3);
    }
  }
  for (const View& view : all_views()) {
    const bool needs_other_data =
        view.name == "filters" || view.name == "mistakes" || view.name == "reconstructions";
    CHECK_MESSAGE(drawn.contains(view.name) != needs_other_data, view.name);
  }
}

TEST_CASE("what cannot be drawn is refused by name") {
  const auto refusal = [](const Trainer& trainer, const PictureOptions& options = {}) {
    try {
      draw(trainer, options, kLetters);
    } catch (const InputError& error) {
      return doctest::String(error.what());
    }
    return doctest::String("none");
  };
  using doctest::Contains;
  const Trainer trainer = xor_trainer();
  CHECK(refusal(trainer, {.width = 0}) == Contains("pixels, not 0"));
  CHECK(refusal(trainer, {.height = -720}) == Contains("pixels, not -720"));
  CHECK(refusal(trainer, {.title = std::string(2000, 'x')}) == Contains("title"));
  CHECK(refusal(trainer, {.views = {"inpt"}}) == Contains("Did you mean 'input'?"));
  CHECK(refusal(trainer, {.sample = {4}}) == Contains("no pattern 4"));
  CHECK(refusal(xor_trainer({.keep_history = false})) == Contains("no history"));

  const auto with_changed = [&](const std::function<void(Dataset&)>& change) {
    Dataset data = *trainer.dataset();
    change(data);
    return refusal({trainer.network(), data});
  };
  CHECK(with_changed([](Dataset& data) { data.train_rows = {1}; }) ==
        Contains("train_rows numbers 1 rows for 4"));
  CHECK(with_changed([](Dataset& data) {
          data.network_inputs = [](const InputPoints&) { return Matrix(); };
        }) == Contains("0 rows"));
  CHECK(with_changed([](Dataset& data) {
          data.coding.features = {data.coding.inputs.back()};
          data.coding.inputs.pop_back();
        }) == Contains("features"));

  Trainer overflowed(
      make_network({2, 2, 1}, {.activation = {Activation::linear}, .output_activation = Activation::linear}),
      trainer.dataset(), {.eta = 1e30F});
  overflowed.step();
  CHECK(refusal(overflowed) == Contains("overflow"));
  overflowed.run();
  CHECK(shows(draw(overflowed, {"error"}, kLetters), "diverged"));
}

}  // namespace mlpviz::testing
