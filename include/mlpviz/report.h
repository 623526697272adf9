// What the commands' functions give back: text, notes and a verdict.
#pragma once

#include <string>
#include <vector>

namespace mlpviz {

enum class Verdict {
  done,
  unmet,  // an expectation is false, or a check found a difference
  diverged,
  interrupted
};

// What a command has to say when its work is over.
struct Report {
  Verdict verdict = Verdict::done;
  std::string text = {};                     // the result, for people
  std::string json = {};                     // the result as one JSON object
  std::vector<std::string> complaints = {};  // why the verdict is not `done`
};

}  // namespace mlpviz
