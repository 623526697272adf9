// The defaults for a table file: size, regularization and length follow its training part.
// docs/table-defaults.md gives the reasons, and the scores.
#pragma once

#include "commands/settings/choices.h"

namespace mlpviz {

// Of the training part.
struct TableFigures {
  std::size_t rows = 0;
  std::size_t columns = 0;
  double noise = 0;  // from 0, where the inputs tell the target, to 1, where they say nothing. In hundredths
  double clutter = 0;  // how much more noise the nearest row suggests, as it does among irrelevant columns
  bool wavy = false;   // near rows agree on more detail than ReLUs can follow
};

// All but the rows and the columns take a pilot run, which is spared where no default follows them.
TableFigures figures_of_table(const Dataset& dataset);
TableFigures size_of_table(const Dataset& dataset);
bool follows_noise(const Choices& choices, const Dataset& dataset);

Settings defaults_for_a_table(const TableFigures& table, Task task);

// Those defaults were meant for each other. The ones that would harm a chosen network or optimizer give way.
void suit_table_defaults(Settings& settings, const Choices& choices);

// Names the main settings that no one chose, and the figures. Empty if all were chosen.
std::string reason_for_defaults(const TableFigures& table, const Settings& settings, const Choices& choices);

}  // namespace mlpviz
