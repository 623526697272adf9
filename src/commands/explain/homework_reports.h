// What `explain` does with --seeds and with --answers.
#pragma once

#include "commands/explain/explain_request.h"
#include "mlpviz/report.h"

namespace mlpviz {

// All the exercises, and then all their keys.
Report set_homework(const ExplainRequest& request, const Monitor& monitor);

Report mark_answers(const ExplainRequest& request, const std::filesystem::path& file, const Monitor& monitor);

}  // namespace mlpviz
