// Trains the run that settings describe.
#pragma once

#include <functional>

#include "commands/settings/settings.h"
#include "core/train/recording.h"
#include "mlpviz/options.h"

namespace mlpviz {

// The given weights, or new ones drawn from the seed.
Network starting_network(const NetworkSettings& settings, std::size_t inputs, std::size_t outputs);

// Without what a problem sets and a flag has robbed of its effect, such as momentum under adam.
Learning learning_in_effect(const Settings& settings);

// The flags that end a run at an earlier epoch, with the same rates up to there.
Options flags_to_end_at(Epoch epoch, const Learning& learning);

// Gets epoch 0, each multiple of log_every and the last epoch, once each and in order.
using Logger = std::function<void(const Snapshot&)>;

// Trains to the end. Without frames, the history holds only the first and the last epoch.
Recording record_run(const Settings& settings, const Dataset& dataset, const Logger& log,
                     const Monitor& monitor);

// Its steps, for a command that saves between them. The dataset must outlive the trainer.
Trainer trainer_for(const Settings& settings, const Dataset& dataset, std::optional<TrainerState> saved = {});
// Logs the multiples of `interval` that it reaches, until the run ends or is stopped.
void train_and_log(Trainer& trainer, Epoch interval, const Logger& log, const Monitor& monitor);
Recording finish_run(Trainer trainer, Epoch interval, const Logger& log);

}  // namespace mlpviz
