// What `mlpviz train` reports and draws, for a trainer in memory.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "mlpviz/picture.h"
#include "mlpviz/problem.h"
#include "mlpviz/report.h"
#include "mlpviz/trainer.h"

namespace mlpviz {

// A trainer that shares the problem's dataset. Without a history, its run can neither be drawn nor diagnosed.
Trainer trainer_of(const std::shared_ptr<const Problem>& problem, bool keep_history = true);

struct Film {
  std::vector<std::string> frames;  // PNG files
  std::string html;  // an element that holds and plays them; without scripts, it shows the last
};

// A problem's run as far as its trainer has come. The trainer may then go on or go away.
class TrainingRun {
 public:
  TrainingRun(std::shared_ptr<const Problem> problem, const Trainer& trainer);

  const History& history() const;
  Model model() const;    // with the weights that the run keeps
  Report report() const;  // its `json` is a summary.json

  // With train's flags for pictures, and by default 60 frames. A video replaces any file of its name.
  Film animate(const Options& options = {}, const Monitor& monitor = {}) const;

 private:
  std::shared_ptr<const Problem> problem_;
  std::shared_ptr<const Recording> recording_;
};

OptionInfos film_options();

// A model without any patterns: its `network` or `filters` view, under the flags of picture_options().
Picture draw(const Model& model, const Options& options = {});

// As the columns of errors.csv name them.
std::vector<std::pair<std::string, double>> named_figures(const Score& score);

}  // namespace mlpviz
