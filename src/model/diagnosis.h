#pragma once

#include <string>

#include "base/names.h"

namespace mlpviz {

enum class Finding { improving, stuck, oscillating, saturated, dead, alike, too_few_neurons };
inline Names names_of(Finding) {
  return {"improving", "stuck", "oscillating", "saturated", "dead", "alike", "too-few-neurons"};
}

// Why a run did not converge.
struct Diagnosis {
  Finding finding = Finding::stuck;
  std::string sentence;  // with what to try
};

}  // namespace mlpviz
