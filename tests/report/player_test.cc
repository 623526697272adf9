#include "commands/animation/player.h"

#include <doctest/doctest.h>

#include "io/render/png.h"
#include "support/browser.h"

namespace mlpviz::testing {
namespace {

const Animation kThreeFrames{{{0, 0.125}, {1084, 0.0179}, {20000, 0.0005}},
                             {"frames/0000.png", "frames/0001.png", "frames/0002.png", "frames.pdf"}};

// Acts as a viewer would, and writes what the page then shows into its title. Frame k is k + 1 pixels wide.
constexpr std::string_view kViewer = R"js(<script>
(async () => {
  const element = id => document.getElementById(id);
  const wait = milliseconds => new Promise(resume => setTimeout(resume, milliseconds));
  const press = key => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const seen = [document.querySelector("h1").textContent, document.querySelector("dd").textContent,
                element("command").textContent];
  const look = async () => {
    await wait(100);
    seen.push([element("frame").naturalWidth, element("figures").textContent, element("play").textContent].join(" "));
  };
  element("player").requestFullscreen = () => seen.push("full screen");  // a script may not really ask for it
  await look();
  for (const key of ["ArrowRight", "End", "ArrowRight", "ArrowLeft", "Home", "ArrowLeft"]) { press(key); await look(); }
  element("scrub").value = 2;
  element("scrub").dispatchEvent(new Event("input"));
  await look();
  element("play").click();
  await look();
  await wait(1200);
  press(" ");
  await wait(3000);
  await look();
  press(" ");
  await wait(3000);
  await look();
  press("f");
  element("fullscreen").click();
  document.body.textContent = ["", ...seen, ""].join("\n");
})();
</script>)js";

TEST_CASE("the player steps, scrubs, plays and pauses, and users' text stays text" * needing("chromium")) {
  const Scratch scratch;
  for (int frame = 0; frame < 3; ++frame) {
    const std::vector<std::uint32_t> black(frame + 1);
    scratch.write(kThreeFrames.files[frame].string(), PngEncoder().encode({{frame + 1, 1}, black}));
  }
  const std::string html = player_html({{"target", "<img src=x>"}}, "echo '</pre>' &amp;", kThreeFrames,
                                       {{.title = "</title><i>{{command}}"}});
  const std::string document = browse(scratch.write("index.html", html + std::string(kViewer)),
                                      {"--virtual-time-budget=20000", "--dump-dom"});
  CHECK(document.substr(document.find("<body>")) == R"(<body>
&lt;/title&gt;&lt;i&gt;{{command}}
&lt;img src=x&gt;
echo '&lt;/pre&gt;' &amp;amp;
1 epoch 0 · error 0.125 Play
2 epoch 1,084 · error 0.0179 Play
3 epoch 20,000 · error 0.0005 Play
3 epoch 20,000 · error 0.0005 Play
2 epoch 1,084 · error 0.0179 Play
1 epoch 0 · error 0.125 Play
1 epoch 0 · error 0.125 Play
3 epoch 20,000 · error 0.0005 Play
1 epoch 0 · error 0.125 Pause
2 epoch 1,084 · error 0.0179 Play
3 epoch 20,000 · error 0.0005 Play
full screen
full screen
</body></html>
)");
}

TEST_CASE("without images the page links to the PDF and the video, and to nothing on a network") {
  PictureSettings pictures;
  pictures.video = "talk/a#1: b.mp4";
  const std::string html = player_html({}, "", {kThreeFrames.frames, {"frames.pdf"}}, pictures);
  CHECK(html.find(R"(<a href="frames.pdf">)") != std::string::npos);
  CHECK(html.find(R"(<a href="a%231%3A%20b.mp4">a#1: b.mp4</a>)") != std::string::npos);
  CHECK(html.find(R"(<div id="player" hidden>)") != std::string::npos);
  CHECK(html.find("://") == std::string::npos);
}

}  // namespace
}  // namespace mlpviz::testing
