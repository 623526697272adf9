// Text stays whole, apart, within its panel and large enough, whatever is drawn.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/settings/experiment.h"
#include "commands/settings/training.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/views/common/frame_layout.h"
#include "core/views/view.h"
#include "io/render/text_measure.h"
#include "io/store/problems.h"
#include "support/text_flaws.h"

namespace mlpviz::testing {
namespace {

struct Trained {
  Settings settings;
  Dataset dataset;
  Recording recording = {};

  RecordedRun run(std::string label = "") const {
    return {settings.learning, dataset, recording, std::move(label)};
  }
  Subject subject() const { return {settings.learning, dataset, recording.history.outcome.last.network}; }
};

// A long run is cut short.
Trained trained(Settings settings, Dataset dataset) {
  const std::size_t weights =
      starting_network(settings.network, dataset.train.inputs.columns, dataset.train.targets.columns)
          .parameter_count();
  settings.learning.epochs =
      std::min<Epoch>(settings.learning.epochs, 30'000'000 / (weights * dataset.train.size()) + 2);
  Trained result{std::move(settings), std::move(dataset)};
  result.recording = record_run(result.settings, result.dataset, [](const Snapshot&) {}, {});
  return result;
}

Trained trained(const Options& flags) {
  Experiment experiment = prepare_experiment(flags, kTrain, {});
  return trained(std::move(experiment.settings), std::move(experiment.dataset));
}

// Random pixels stand in for the images of the two problems that need a download.
Trained trained_on_images(bool autoencodes) {
  constexpr std::size_t kImages = 100;
  Random random(1, Stream::weights);
  Matrix pixels = Matrix::zeros(kImages, 784);
  for (float& pixel : pixels.values) pixel = static_cast<float>(random.uniform(0, 1));
  Matrix labels = Matrix::zeros(kImages, 1);
  for (std::size_t image = 0; image < kImages; ++image) labels.at(image, 0) = static_cast<float>(image % 10);
  Dataset dataset = make_dataset(std::move(pixels), std::move(labels), Task::classify);
  dataset.source = Source::images;
  dataset.coding.image = {28, 28};
  dataset.test = dataset.train;
  Settings settings = settings_from(choices_from({{"problem", "fashion-mnist"}}, kTrain));
  name_classes(dataset.coding, settings.data.class_names);
  settings.network.hidden =
      autoencodes ? std::vector<std::size_t>{12, 2, 12} : std::vector<std::size_t>{30, 10};
  settings.network.activation = {Activation::relu};
  settings.network.init = {Init::Kind::he};
  settings.network.output_activation = autoencodes ? Activation::sigmoid : Activation::softmax;
  settings.learning = {
      .optimizer = Optimizer::adam, .eta = 0.001F, .batch = 32, .shuffle = true, .epochs = 3};
  if (autoencodes) autoencode(dataset);
  return trained(std::move(settings), std::move(dataset));
}

// A panel owns half of the gaps around it.
std::vector<Rect> territories_of(const FrameLayout& layout) {
  std::vector<Rect> panels = layout.joint;
  for (const std::vector<Rect>& own : layout.panels) panels.insert(panels.end(), own.begin(), own.end());
  if (layout.lanes.size() > 1) {
    for (std::size_t run = 0; run < layout.lanes.size(); ++run) {
      Rect heading = layout.lanes[run];
      if (!layout.panels[run].empty()) heading.height = layout.panels[run].front().y - heading.y;
      panels.push_back(heading);
    }
  }
  for (Rect& panel : panels)
    panel = {panel.x - kPanelGap / 2, panel.y - kRowGap / 2, panel.width + kPanelGap, panel.height + kRowGap};
  panels.push_back({0, 0, layout.page.width, layout.lanes.front().y});  // the heading, and a shared caption
  return panels;
}

// At the first, a middle and the last frame.
std::string flaws_of(const std::vector<RecordedRun>& runs, const PictureOptions& pictures) {
  const FrameComposer composer(runs, pictures, text_measure());
  std::set<std::string> flaws;
  for (std::size_t half = 0; half <= 2; ++half) {
    std::vector<Snapshot> moments;
    moments.reserve(runs.size());
    for (const RecordedRun& run : runs) moments.push_back(run.path()[half * (run.path().size() - 1) / 2]);
    add_flaws(flaws, composer.draw(half, moments, text_measure()), territories_of(composer.layout()));
  }
  if (flaws.empty()) return "";
  return fmt::format("{} [{}] {}x{}{} {}: {}", pictures.title, listed(pictures.views, "and"), pictures.width,
                     pictures.height, pictures.bare ? " bare" : "", name_of(pictures.theme),
                     listed(Names(flaws.begin(), flaws.end()), "and"));
}

// The usual size in each theme, and other sizes with the themes in turn.
std::vector<PictureOptions> looks_of(PictureOptions pictures) {
  std::vector<PictureOptions> looks;
  for (const PixelSize size :
       {PixelSize{1280, 720}, {1280, 720}, {1280, 720}, {1024, 768}, {500, 400}, {720, 1080}}) {
    pictures.width = size.width;
    pictures.height = size.height;
    pictures.theme = static_cast<ThemeName>(looks.size() % 3);
    looks.push_back(pictures);
  }
  return looks;
}

void check_all_views(const Trained& one) {
  PictureOptions pictures{.title = one.settings.pictures.title};
  for (const PictureOptions& look : looks_of(pictures)) CHECK(flaws_of({one.run()}, look) == "");
  for (const View& view : all_views()) {
    if (view.obstacle(one.subject())) continue;
    pictures.views = {std::string(view.name)};
    for (const PictureOptions& look : looks_of(pictures)) CHECK(flaws_of({one.run()}, look) == "");
    CHECK(flaws_of({one.run()},
                   {.title = pictures.title, .views = pictures.views, .bare = true, .text_scale = 2}) == "");
  }
}

}  // namespace

TEST_CASE("every view of every built-in problem is laid out well") {
  for (const std::string& name : built_in_names())
    if (!name.ends_with("mnist")) check_all_views(trained({{"problem", name}}));
}

TEST_CASE("so is every view of images, and of networks that are deep or have many numbers") {
  check_all_views(trained_on_images(false));
  check_all_views(trained_on_images(true));
  check_all_views(trained({{"problem", "xor"}, {"hidden", "4"}}));
  check_all_views(trained(
      {{"problem", "circle"}, {"hidden", "6,6,6,6,6,6,6"}, {"activation", "relu"}, {"epochs", "20"}}));
  check_all_views(trained({{"problem", "overfitting"}, {"validation-split", "0.3"}, {"patience", "50"}}));
}

TEST_CASE("so are races of up to four runs") {
  for (const auto& [problem, views] : {std::pair("xor", Names{}),
                                       {"overfitting", {}},
                                       {"moons", {}},
                                       {"moons", {"landscape", "error"}},
                                       {"moons", {"accuracy"}},
                                       {"circle", {"histograms"}}}) {
    std::vector<Trained> all;
    for (const char* eta : {"0.01", "0.03", "0.1", "0.3"})
      all.push_back(trained({{"problem", problem}, {"eta", eta}}));
    std::vector<RecordedRun> runs{all.front().run("sgd · eta 0.01 · momentum 0.9")};
    while (runs.size() < all.size()) {
      runs.push_back(all[runs.size()].run("eta 0.03"));
      for (const PictureOptions& look : looks_of({.title = problem, .views = views}))
        CHECK(flaws_of(runs, look) == "");
    }
  }
}

}  // namespace mlpviz::testing
