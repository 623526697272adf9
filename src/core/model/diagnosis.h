// The ways in which a run can fail.
#pragma once

#include <string>

#include "core/base/names.h"

namespace mlpviz {

// docs/diagnoses.md gives the evidence for each.
enum class Finding {
  improving,
  stuck,
  oscillating,
  saturated,
  dead,
  alike,
  too_few_neurons,
  diverging,
  unscaled,
  too_much_decay,
  overfitting,
  no_signal,
  noise_floor,
  kept_too_early
};
inline Names names_of(Finding) {
  return {"improving",   "stuck",           "oscillating", "saturated",     "dead",
          "alike",       "too-few-neurons", "diverging",   "unscaled",      "too-much-decay",
          "overfitting", "no-signal",       "noise-floor", "kept-too-early"};
}

// A run at the noise floor has missed its stop rule, but learned what there is to learn.
inline bool is_failure(Finding finding) { return finding != Finding::noise_floor; }

// Why a run failed, or missed its stop rule.
struct Diagnosis {
  Finding finding = Finding::stuck;
  std::string sentence;  // with what to try
};

}  // namespace mlpviz
