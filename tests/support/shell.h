// Runs the built program from a shell, as a user does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/scratch.h"

namespace mlpviz::testing {

struct Ran {
  int status = -1;
  std::string out;
  std::string err;
};

using CsvRows = std::vector<std::vector<std::string>>;

// For CSV without quoted cells.
CsvRows csv_rows(std::string_view text, std::string_view separator = ",");

bool contains(std::string_view text, std::string_view part);

// Bash in an empty folder, with the built program on its PATH.
class Shell : public Scratch {
 public:
  Ran run(const std::string& script) const;

  // What a script prints. It must succeed.
  std::string output(const std::string& script) const;

  // The command must end with status 2, a message that holds `cause`, and no new file.
  void check_refuses(const std::string& script, std::string_view cause) const;

  std::string read(std::string_view name) const;
  std::vector<std::string> listing() const;  // every file and folder, sorted
};

}  // namespace mlpviz::testing
