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

// What a script returns as text, in a page that is as wide as a small phone. A headless window cannot be so
// narrow, but a frame in it can.
inline std::string seen_on_a_phone(const Scratch& folder, const std::string& html,
                                   const std::string& script) {
  folder.write("phone.html", html + "<script>onload = async () => parent.postMessage(await (async () => {" +
                                 script + "})(), '*');</script>");
  const std::string document = browse(folder.write("holder.html", R"(<body>
      <script>onmessage = event => document.body.textContent = event.data;</script>
      <iframe src="phone.html" width="360" height="640"></iframe>)"),
                                      {"--virtual-time-budget=20000", "--dump-dom"});
  const std::size_t start = document.find("<body>") + 6;
  return document.substr(start, document.find("</body>") - start);
}

}  // namespace mlpviz::testing
