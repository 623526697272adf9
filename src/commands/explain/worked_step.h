// The recorded numbers that an explanation is made from.
#pragma once

#include <string>
#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/results.h"

namespace mlpviz {

// The losses of some weights.
struct Losses {
  std::vector<double> each;  // of the batch's patterns
  double batch = 0;          // their mean
  double all = 0;            // the error on all training patterns, without dropout
};

// One weight update, with what it was given and what came of it.
struct WorkedStep {
  StepTrace trace;  // a pattern of one's own has no number in it
  Patterns batch;
  std::vector<Network> memory_before;  // as in the trace
  float eta_before = 0;                // of the step before in the walkthrough, or else this one's
  std::vector<Signals> layers_after;   // the batch, under the new weights and the same masks
  Losses before;
  Losses after;

  // All that the step computed, but for the losses, in a fixed order.
  std::vector<float> results() const;
  bool is_finite() const;
};

// Updates that follow each other.
struct Walkthrough {
  std::vector<WorkedStep> steps;
  bool diverged = false;  // the step after the last one overflowed
};

// What a part of an explanation is about.
struct Focus {
  enum class Phase { given, forward, error, backward, update, result };
  Phase phase = Phase::given;
  std::size_t step = 0;
  std::size_t pattern = 0;  // within the batch
  std::size_t layer = 0;
};

// An equation as plain text. A line may break between the pieces; what an exercise hides is empty.
struct Working {
  std::string name;
  std::vector<std::string> formula;
  std::vector<std::string> numbers;
  std::string result;
};

// The words beside one picture of a step.
struct Slide {
  Focus focus;
  std::string chapter_title;  // "Step 1, pattern 4"
  std::string title;
  std::string remark;
  std::vector<Working> workings;
};

}  // namespace mlpviz
