// Marks a student's numbers, and tells what went wrong first.
#pragma once

#include <optional>
#include <string>

#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"
#include "io/files/json.h"
#include "mlpviz/report.h"

namespace mlpviz {

struct Mistake {
  std::string place;   // in the JSON
  std::string symbol;  // on the sheet; empty for a number that the sheet gives
  double found = 0;
  double expected = 0;
  std::string slip = {};  // one word, if a common slip gives the number
  std::string explanation = {};
};

struct Marks {
  std::string title;
  std::size_t blanks = 0;
  std::size_t answered = 0;
  std::size_t right = 0;
  std::size_t right_and_not_zero = 0;  // zeros are right on many a sheet
  std::optional<Mistake> first_mistake = {};
};

// Against the engine's steps or those on paper, whichever fit better. Refuses answers without any result.
Marks marks_for(const Json& answers, const Walkthrough& engine, const Settings& settings,
                const Dataset& dataset);

// Whether more numbers are right, or else a common slip explains the first wrong one.
bool fits_better(const Marks& some, const Marks& others);

Report marking_report(const Marks& marks, const ExplanationSettings& explanation);

}  // namespace mlpviz
