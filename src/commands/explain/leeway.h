// How far rounding may take a student's numbers from the key's, if it is carried through all later formulas.
#pragma once

#include <map>

#include "commands/explain/sheet.h"

namespace mlpviz::algebra {

class Leeway {
 public:
  Leeway(const Walkthrough& walk, Settings settings, const Dataset& dataset);

  double of(const Term& term) const;

  // A share of a number that is well above what rounding does to it in one step.
  double rough_share() const;

 private:
  void follow(const Section& section);
  double after_rounding(double value, double drift) const;

  int digits_;
  std::map<double, double> drifts_;  // by a result's size, as its symbol and sign change from line to line
};

}  // namespace mlpviz::algebra
