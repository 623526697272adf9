// Opens a page in a browser.
#pragma once

#include <unistd.h>

#include "support/scratch.h"
#include "support/tools.h"

namespace mlpviz::testing {

// Runs headless Chromium, with a profile of its own and none of its background requests.
inline std::string browse(const std::filesystem::path& page, std::vector<std::string> arguments) {
  const Scratch profile;
  arguments.insert(arguments.begin(),
                   {"chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                    "--disable-background-networking", "--disable-component-update", "--disable-sync",
                    "--user-data-dir=" + profile.path().string()});
  if (geteuid() == 0) arguments.emplace_back("--no-sandbox");  // it refuses to start otherwise
  arguments.push_back("file://" + page.string());
  return tool_output(std::move(arguments));
}

}  // namespace mlpviz::testing
