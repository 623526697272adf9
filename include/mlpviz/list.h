// `mlpviz list` as functions.
#pragma once

#include <string>
#include <string_view>

#include "mlpviz/error.h"
#include "mlpviz/report.h"

namespace mlpviz {

// The names of the built-in problems, and what each shows.
Report list_problems();

// A built-in problem's file, to copy and edit.
Report show_problem(std::string_view name);

}  // namespace mlpviz
