#include "mlpviz/training_run.h"

#include "commands/animation/animation.h"
#include "commands/animation/player.h"
#include "commands/settings/problem_settings.h"
#include "commands/train/advice.h"
#include "commands/train/run_folder.h"
#include "commands/train/run_report.h"
#include "core/model/checks.h"
#include "io/data/encode.h"
#include "io/render/text_measure.h"
#include "mlpviz/draw.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

constexpr std::size_t kUsualFramesInMemory = 60;
constexpr std::size_t kMostFramesInMemory = 2000;

}  // namespace

Trainer trainer_of(const std::shared_ptr<const Problem>& problem, bool keep_history) {
  if (!problem) refuse("there is no problem");
  return {problem->network, std::shared_ptr<const Dataset>(problem, &problem->dataset), problem->learning,
          TrainerOptions{problem->threads, keep_history, keep_history}};
}

TrainingRun::TrainingRun(std::shared_ptr<const Problem> problem, const Trainer& trainer)
    : problem_(std::move(problem)), recording_(std::make_shared<const Recording>(recording_of(trainer))) {
  if (!problem_ || trainer.dataset().get() != &problem_->dataset)
    refuse("this trainer does not come from trainer_of with this problem");
}

const History& TrainingRun::history() const { return recording_->history; }

Model TrainingRun::model() const { return {history().outcome.kept().network, problem_->dataset.coding}; }

Report TrainingRun::report() const {
  const Settings& settings = settings_of(*problem_).settings;
  const Dataset& dataset = problem_->dataset;
  const Network& network = history().outcome.kept().network;
  const auto outputs_for = [&](const Patterns& part) {
    return outputs_of(network, part.inputs, problem_->threads);
  };
  const Outputs outputs{outputs_for(dataset.train), outputs_for(dataset.test),
                        outputs_for(dataset.validation)};
  RunSummary summary = advised_summary(history().outcome, outputs, settings, dataset);
  const bool can_be_judged = recording_->whole && summary.status != Status::running;
  if (!can_be_judged && summary.status != Status::diverged) summary.diagnosis.reset();
  Report report{.text = run_report(settings, dataset, network, summary), .json = summary_text(summary)};
  if (summary.status == Status::diverged) {
    report.verdict = Verdict::diverged;
    report.complaints = {summary.diagnosis.value().sentence};
  }
  return report;
}

Film TrainingRun::animate(const Options& options, const Monitor& monitor) const {
  check_option_names(options, film_options(), "an animation");
  if (!recording_->whole) refuse("a trainer that keeps no history cannot be drawn");
  PictureSettings usual;
  usual.frames = kUsualFramesInMemory;
  PictureSettings pictures = checked_pictures(*problem_, options, usual, monitor);
  if (pictures.frames == 0) refuse("an animation needs frames, but --frames is none");
  const Epoch epochs = history().outcome.last.score.epoch;
  if (std::max({pictures.frames, pictures.frame_epochs.size(),
                epochs / pictures.frame_every.value_or(kLastEpoch)}) > kMostFramesInMemory)
    refuse("the limit for an animation in memory is {} frames; `mlpviz train` writes more",
           kMostFramesInMemory);
  pictures.formats = {Format::png};
  require_font();
  const RecordedRun run{problem_->learning, problem_->dataset, *recording_};
  Animation animation = mlpviz::animate({&run, 1}, pictures, {}, problem_->threads, monitor);
  std::string html = embedded_player_html(animation, pictures);
  return {std::move(animation.pngs), std::move(html)};
}

OptionInfos film_options() {
  OptionInfos infos = picture_options_in_memory(true);
  std::ranges::find(infos, "frames", &OptionInfo::name)->help =
      fmt::format("{} Default: {}.", setting_for_key("frames").help, kUsualFramesInMemory);
  return infos;
}

Picture draw(const Model& model, const Options& options) {
  check_model(model.network, model.coding);
  check_option_names(options, picture_options(), "a picture");
  PictureOptions pictures = settings_from(choices_from(options, kTrain)).pictures;
  if (pictures.views.empty()) pictures.views = {"network"};
  for (const std::string& view : pictures.views) {
    if (lowercase(view) != "network" && lowercase(view) != "filters")
      refuse("without any data, the views are network and filters, and not '{}'", view);
  }
  // A trainer needs a pattern. Those views show none, and the heading with its error is left out.
  pictures.bare = true;
  Dataset dataset;
  dataset.coding = model.coding;
  dataset.network_inputs = std::bind_front(network_inputs, model.coding);
  dataset.train = {Matrix::zeros(1, model.network.inputs()), Matrix::zeros(1, model.network.outputs())};
  std::ranges::fill(dataset.train.targets.values, static_cast<float>(model.coding.target_levels.low));
  return draw(Trainer(model.network, std::move(dataset), {.epochs = 0}), pictures);
}

std::vector<std::pair<std::string, double>> named_figures(const Score& score) {
  std::vector<std::pair<std::string, double>> named;
  for (const Figure& figure : figures_of(score)) {
    if (figure.value) named.emplace_back(figure.name, *figure.value);
  }
  return named;
}

}  // namespace mlpviz
