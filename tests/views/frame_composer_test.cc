#include "core/views/frame_composer.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "core/views/view.h"
#include "io/render/text_measure.h"
#include "support/made_up.h"
#include "views/sample_run.h"

namespace mlpviz::testing {
namespace {

Settings wordy_settings() {
  const std::string words = "a_name_that_goes_on_and_on_for_much_longer_than_any_panel_has_room_for";
  Settings settings = formula_settings({{words + "1", "uniform(0, 1e6)"},
                                        {words + "2", "uniform(1e-20, 2e-20)"},
                                        {words + "3", "floor(uniform(0, 12))"}},
                                       {30, 5}, 3);
  settings.data.scale = Scale::standard;
  settings.network.output_activation = Activation::softmax;
  settings.pictures.title = words + words;
  return settings;
}

const std::vector<SampleRun>& sample_runs() {
  static const std::vector<SampleRun> runs = [] {
    Settings wide_gate = xor_settings();
    wide_gate.network.hidden = {4};
    Settings curve = formula_settings({{"x", "uniform(0, 300)"}, {"y", "4 + sin(x / 50)"}}, {3}, 20);
    curve.network.output_activation = Activation::linear;
    curve.data.scale = Scale::standard;
    Settings deep = formula_settings(
        {{"a", "uniform(0, 1)"}, {"b", "14.62"}, {"c", "uniform(0, 1)"}, {"d", "a > c"}}, {}, 2);
    deep.network.hidden.assign(30, 3);
    Settings diverging = curve;
    diverging.learning.eta = 3;
    return std::vector{sample_run(xor_settings()), sample_run(wide_gate),        sample_run(disc_settings()),
                       sample_run(curve),          sample_run(wordy_settings()), sample_run(deep),
                       sample_run(diverging)};
  }();
  return runs;
}

std::vector<std::string> all_that_apply(const SampleRun& run) {
  std::vector<std::string> names;
  for (const View& view : all_views())
    if (!view.obstacle({run.settings.learning, run.dataset, run.last().network}))
      names.emplace_back(view.name);
  return names;
}

}  // namespace

TEST_CASE("no text is cut off or overlaps") {
  for (std::size_t index = 0; index < sample_runs().size(); ++index) {
    const SampleRun& run = sample_runs()[index];
    const std::vector<Snapshot>& path = run.recording.history.path;
    for (const int width : {1280, 960, 720}) {
      PictureSettings pictures = run.settings.pictures;
      pictures.width = width;
      if (width == 960) pictures.views = all_that_apply(run);
      const FrameComposer composer({{run.settings.learning, run.dataset, run.recording}}, pictures,
                                   text_measure());
      CAPTURE(index);
      CAPTURE(width);
      for (const Snapshot* moment : {&path.front(), &path[path.size() / 2], &path.back()})
        CHECK(flaws_of(composer.draw(0, {moment, 1}, text_measure())) == "");
    }
  }
}

TEST_CASE("the default views suit the network") {
  const auto defaults = [](const SampleRun& run) {
    return views_for({}, {run.settings.learning, run.dataset, run.last().network});
  };
  CHECK(defaults(sample_runs()[0]) == Names{"network", "input", "hidden", "error", "outputs"});
  CHECK(defaults(sample_runs()[1]) == Names{"network", "input", "plane", "error", "outputs"});
  CHECK(defaults(sample_runs()[2]) == Names{"network", "plane", "error"});
  CHECK(defaults(sample_runs()[3]) == Names{"network", "function", "error"});
}

TEST_CASE("a view that cannot be drawn is refused with the reason") {
  const SampleRun& run = sample_runs().front();
  const auto choose = [&](const Names& names) {
    return views_for(names, {run.settings.learning, run.dataset, run.last().network});
  };
  CHECK(choose({"Plane"}) == Names{"plane"});
  CHECK_THROWS_WITH(choose({"function"}), "the view 'function' needs one input, and the data has 2.");
  CHECK_THROWS_WITH(choose({"error", "error"}), "the view 'error' is named twice.");
  CHECK_THROWS_WITH(choose({"hiden"}), doctest::Contains("Did you mean 'hidden'?"));
}

TEST_CASE("the heading tells the setup and the score") {
  const SampleRun run =
      sample_run(with_weights(xor_settings(), {{layer_of({{1, 1}}, {-0.5F}, Activation::step)}}));
  const Picture picture = run.frame(run.last());
  CHECK(says(picture, "2–1 step"));
  CHECK_FALSE(says(picture, "epoch"));  // these weights were given, and are not trained
  CHECK(says(sample_run(xor_settings()).frame(sample_run(xor_settings()).recording.history.path.front()),
             "epoch 0"));
  CHECK(says(picture, "error 0.125 · 3 of 4 right"));
}

TEST_CASE("the pattern just presented is framed") {
  const SampleRun& run = sample_runs().front();
  Snapshot moment = run.last();
  moment.updates = 3;
  moment.presented = {2};
  const Picture picture = run.frame(moment, {"input"});
  CHECK(says(picture, "update 3"));
  const Point framed = read_off(picture, all_of_kind<Box>(picture.moving).back().rect.center());
  CHECK(framed.x == doctest::Approx(1));
  CHECK(framed.y == doctest::Approx(0));
}

TEST_CASE("a race labels each run and shares one error chart") {
  for (const std::size_t runners : {2, 3, 7}) {
    std::vector<RecordedRun> recorded;
    std::vector<Snapshot> moments;
    for (std::size_t index = 0; index < runners; ++index) {
      const SampleRun& run = sample_runs()[index % 2];
      recorded.push_back(
          {run.settings.learning, run.dataset, run.recording, "seed " + std::to_string(index)});
      moments.push_back(run.last());
    }
    for (const Names& views : {Names{}, Names{"error"}, Names{"network", "error", "input"}}) {
      PictureSettings pictures;
      pictures.views = views;
      const Picture picture =
          FrameComposer(recorded, pictures, text_measure()).draw(0, moments, text_measure());
      const std::vector<Text> texts = texts_of(picture);
      CHECK(std::count_if(texts.begin(), texts.end(),
                          [](const Text& text) { return text.text == "Error"; }) == 1);
      CHECK(says(picture, recorded.back().label));
      CHECK(flaws_of(picture) == "");
    }
  }
}

TEST_CASE("a frame's shapes do not grow with the patterns or the weights") {
  const auto figures_with = [](std::size_t patterns, std::size_t neurons) {
    Settings settings = disc_settings();
    settings.data.points = settings.data.test_points = patterns;
    settings.network.hidden = {neurons, 20};
    settings.learning.epochs = 0;
    const SampleRun run = sample_run(settings);
    const Picture picture = run.frame(run.last(), {"network", "input", "hidden", "plane", "outputs"});
    std::size_t figures = picture.moving.size();
    for (const Circles& circles : all_of_kind<Circles>(picture.moving)) figures += circles.centers.size();
    return static_cast<double>(figures);
  };
  CHECK(figures_with(10000, 500) < 1.3 * figures_with(1000, 100));
}

}  // namespace mlpviz::testing
