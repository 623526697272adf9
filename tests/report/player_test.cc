#include "commands/animation/player.h"

#include <doctest/doctest.h>

#include "io/render/png.h"
#include "support/browser.h"

namespace mlpviz::testing {
namespace {

const Animation kThreeFrames{
    {{0, 0.125, "epoch 0"}, {1084, 0.0179, "epoch 1,084"}, {20000, 0.0005, "epoch 20,000"}},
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

void write_three_frames(const Scratch& folder, std::uint32_t color = 0) {
  for (int frame = 0; frame < 3; ++frame) {
    const std::vector<std::uint32_t> pixels(frame + 1, color);
    folder.write(kThreeFrames.files[frame].string(), PngEncoder().encode({{frame + 1, 1}, pixels}));
  }
}

TEST_CASE("the player steps, scrubs, plays and pauses, and users' text stays text" * needing("chromium")) {
  const Scratch scratch;
  write_three_frames(scratch);
  const std::string html = player_html({{"target", "<img src=x>"}}, "echo '</pre>' &amp;", kThreeFrames,
                                       {{.title = "</title><i>{{command}}"}}, scratch.path());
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

TEST_CASE("the buttons step, the label waits for its picture, and Space leaves a button alone" *
          needing("chromium")) {
  const Scratch scratch;
  write_three_frames(scratch);
  Animation animation = kThreeFrames;
  animation.frames[1].time = "update 5";
  CHECK(seen_on_a_phone(scratch, player_html({}, "", animation, {}, scratch.path()), R"js(
    const seen = [];
    const look = () => seen.push(`${document.getElementById("frame").naturalWidth} ${figures.textContent}`);
    const loaded = () => new Promise(resume => setTimeout(resume, 100));
    for (const button of [forward, forward, back]) {
      await loaded();
      button.click();
      look();
    }
    await loaded();
    look();
    const space = new KeyboardEvent("keydown", {key: " ", bubbles: true, cancelable: true});
    fullscreen.dispatchEvent(space);
    return [...seen, play.textContent, space.defaultPrevented].join("; ");)js") ==
        "1 epoch 0 · error 0.125; 2 update 5 · error 0.0179; 3 epoch 20,000 · error 0.0005; "
        "2 update 5 · error 0.0179; Play; false");
}

TEST_CASE("on a phone each control fits a finger and the screen, and the picture can be enlarged" *
          needing("chromium")) {
  const Scratch scratch;
  write_three_frames(scratch);
  const std::string html = player_html({{"formula", std::string(200, 'x')}}, std::string(200, 'x'),
                                       kThreeFrames, {}, scratch.path());
  CHECK(seen_on_a_phone(scratch, html, R"js(
    const page = document.documentElement;
    const boxes = [...document.querySelectorAll("button, input")].map(control => control.getBoundingClientRect());
    const usable = boxes.filter(box => Math.min(box.width, box.height) >= 44 && box.right <= page.clientWidth);
    enlarge.click();
    return [usable.length, document.getElementById("frame").width, page.scrollWidth - page.clientWidth].join(" ");)js") ==
        "6 1000 0");
}

TEST_CASE("the address of a frame changes with the pictures, and with nothing else") {
  const auto first_address = [](std::uint32_t color) {
    const Scratch scratch;
    write_three_frames(scratch, color);
    const std::string html = player_html({}, "", kThreeFrames, {}, scratch.path());
    const std::size_t start = html.find("frames/0000.png");
    return html.substr(start, html.find('"', start) - start);
  };
  CHECK(first_address(0xff000000) == first_address(0xff000000));
  CHECK(first_address(0xff000000) != first_address(0xffffffff));
}

TEST_CASE("without images the page links to the PDF and the video, and to nothing on a network") {
  PictureSettings pictures;
  pictures.video = "talk/a#1: b.mp4";
  const std::string html = player_html({}, "", {kThreeFrames.frames, {"frames.pdf"}}, pictures, "");
  CHECK(html.find(R"(<a href="frames.pdf">)") != std::string::npos);
  CHECK(html.find(R"(<a href="a%231%3A%20b.mp4">a#1: b.mp4</a>)") != std::string::npos);
  CHECK(html.find(R"(<div id="player" hidden>)") != std::string::npos);
  CHECK(html.find("://") == std::string::npos);
}

}  // namespace
}  // namespace mlpviz::testing
