// Reads a student's answers: any part of an explanation's JSON.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "io/files/json.h"

namespace mlpviz {

struct Answer {
  double found = 0;
  double expected = 0;
};

// By their places, such as steps[0].deltas[1][0].
using Answers = std::map<std::string, Answer>;

// The keys of one step may stand alone in the file, and are then the first step's.
Json read_answers(const std::filesystem::path& file);

// Refuses what has no place in the key. A null is a number that was left out.
Answers answers_in(const Json& document, const Json& key);

}  // namespace mlpviz
