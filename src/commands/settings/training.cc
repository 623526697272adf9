#include "commands/settings/training.h"

#include <fmt/format.h>

#include "core/base/names.h"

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

Learning learning_in_effect(const Settings& settings) {
  Learning learning = settings.learning;
  if (!has_velocity(learning.optimizer)) learning.momentum = 0;
  if (learning.optimizer == Optimizer::rprop) learning.schedule = {};
  if (settings.network.hidden.empty()) learning.dropout = 0;
  if (settings.data.validation_split == 0) learning.patience = 0;
  learning.dropout_seed = settings.network.seed;
  return learning;
}

Options flags_to_end_at(Epoch epoch, const Learning& learning) {
  Options flags{{"epochs", std::to_string(epoch)}};
  if (const Schedule fixed = with_epoch_limit(learning, epoch).schedule; fixed != learning.schedule)
    flags.push_back({"schedule", fmt::format("{}:{}", name_of(fixed.kind), fixed.epochs)});
  return flags;
}

Trainer trainer_for(const Settings& settings, const Dataset& dataset, std::optional<TrainerState> saved) {
  const std::shared_ptr<const Dataset> borrowed(&dataset, [](const Dataset*) {});
  if (saved) return resumed_trainer(std::move(*saved), borrowed, settings.learning, settings.output.threads);
  const PictureSettings& pictures = settings.pictures;
  const bool animated = pictures.frames > 0 || !pictures.frame_epochs.empty() || pictures.frame_every;
  return Trainer(
      starting_network(settings.network, dataset.train.inputs.columns, dataset.train.targets.columns),
      borrowed, settings.learning, {settings.output.threads, animated});
}

void train_and_log(Trainer& trainer, Epoch interval, const Logger& log, const Monitor& monitor) {
  do {
    const Epoch due = (trainer.epoch() / interval + 1) * interval;
    trainer.run_epochs(due - trainer.epoch(), monitor);
    if (trainer.epoch() == due) log(trainer.snapshot());
  } while (trainer.status() == Status::running);
}

Recording finish_run(Trainer trainer, Epoch interval, const Logger& log) {
  if (trainer.epoch() % interval != 0) log(trainer.snapshot());
  return final_recording_of(std::move(trainer));
}

Recording record_run(const Settings& settings, const Dataset& dataset, const Logger& log,
                     const Monitor& monitor) {
  Trainer trainer = trainer_for(settings, dataset);
  log(trainer.snapshot());
  train_and_log(trainer, settings.output.log_every, log, monitor);
  return finish_run(std::move(trainer), settings.output.log_every, log);
}

}  // namespace mlpviz
