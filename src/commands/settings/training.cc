#include "commands/settings/training.h"

namespace mlpviz {

Network starting_network(const NetworkSettings& settings, std::size_t inputs, std::size_t outputs) {
  if (settings.weights) return *settings.weights;
  std::vector<std::size_t> widths(settings.hidden.size() + 2, outputs);
  widths.front() = inputs;
  std::ranges::copy(settings.hidden, widths.begin() + 1);
  if (!settings.hidden.empty()) return make_network(widths, settings);
  NetworkOptions without_hidden_layers = settings;
  without_hidden_layers.activation.clear();
  return make_network(widths, without_hidden_layers);
}

Learning learning_in_effect(Learning learning) {
  if (!has_velocity(learning.optimizer)) learning.momentum = 0;
  return learning;
}

Recording record_run(const Settings& settings, const Dataset& dataset, const Logger& log,
                     const Monitor& monitor) {
  const PictureSettings& pictures = settings.pictures;
  const bool animated = pictures.frames > 0 || !pictures.frame_epochs.empty() || pictures.frame_every;
  const std::shared_ptr<const Dataset> borrowed(&dataset, [](const Dataset*) {});
  Trainer trainer(
      starting_network(settings.network, dataset.train.inputs.columns, dataset.train.targets.columns),
      borrowed, learning_in_effect(settings.learning), {settings.output.threads, animated});
  log(trainer.snapshot());
  while (trainer.status() == Status::running) {
    const Epoch logged = trainer.epoch();
    trainer.run_epochs(settings.output.log_every, monitor);
    if (trainer.epoch() > logged) log(trainer.snapshot());
  }
  return final_recording_of(std::move(trainer));
}

}  // namespace mlpviz
