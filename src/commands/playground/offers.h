// Works out what a page carries.
#pragma once

#include <filesystem>

#include "commands/playground/catalogue.h"
#include "mlpviz/monitor.h"

namespace mlpviz {

// The problem that train's flags describe and, unless it is the user's own, the other built-in ones that need
// no file. Paths in the commands that the page shows start at `folder`.
Catalogue catalogue_for(Options flags, bool with_others, const std::filesystem::path& folder,
                        const Monitor& monitor);

}  // namespace mlpviz
