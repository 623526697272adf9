#include "mlpviz/options.h"

#include "commands/report/terminal_text.h"
#include "core/base/text.h"

namespace mlpviz {

std::string near_miss(std::string_view typed, const std::vector<std::string>& names) {
  return suggestion(typed, names);
}

std::string help_paragraph(std::string_view lead, std::string_view text) { return wrapped_words(lead, text); }

std::string version() { return MLPVIZ_VERSION; }

}  // namespace mlpviz
