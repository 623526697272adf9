#include "commands/animation/player.h"

#include <fmt/format.h>

#include <algorithm>

#include "commands/report/html.h"
#include "core/base/numbers.h"
#include "io/render/video.h"

namespace mlpviz {
namespace {

// A frame is named as the first is, but for its number.
std::string first_image(const Animation& animation) {
  for (const char* const extension : {".png", ".svg"}) {
    const auto found = std::ranges::find_if(animation.files,
                                            [&](const auto& file) { return file.extension() == extension; });
    if (found != animation.files.end()) return html_link(*found);
  }
  return "";
}

std::string frames_json(const Animation& animation) {
  std::string json;
  for (const FrameEntry& frame : animation.frames) {
    json += fmt::format(R"({}["{}","{}"])", json.empty() ? "" : ",", grouped_text(frame.epoch),
                        short_text(frame.error));
  }
  return "[" + json + "]";
}

std::string links_html(const Animation& animation, const PictureSettings& pictures) {
  std::string links;
  const auto link = [&](const std::filesystem::path& path) {
    links += fmt::format("<a href=\"{}\">{}</a>\n", html_link(path), html_text(path.filename().string()));
  };
  for (const std::filesystem::path& file : animation.files) {
    if (file.extension() == ".pdf") link(file);
  }
  if (pictures.video) link(pictures.video->filename());
  return links;
}

std::string video_html(const PictureSettings& pictures) {
  if (!pictures.video) return "";
  const std::string attributes =
      fmt::format(R"(id="video" src="{}" width="{}" height="{}")", html_link(pictures.video->filename()),
                  pictures.width, pictures.height);
  return is_gif(*pictures.video) ? fmt::format(R"(<img {} alt="The network as it learns">)", attributes)
                                 : fmt::format("<video {} controls playsinline></video>", attributes);
}

// A dozen frames are a slide show, and a few hundred an animation.
double playing_rate(const Animation& animation, const PictureSettings& pictures) {
  constexpr double kShortestSeconds = 6;
  return std::min(pictures.fps,
                  std::max(1.0, static_cast<double>(animation.frames.size()) / kShortestSeconds));
}

}  // namespace

std::string player_html(const Options& flags, const std::string& command, const Animation& animation,
                        const PictureSettings& pictures) {
  std::string settings;
  for (const Option& setting : flags) {
    settings +=
        fmt::format("<div><dt>{}</dt><dd>{}</dd></div>\n", html_text(setting.name), html_text(setting.value));
  }
  const std::string image = first_image(animation);
  return filled_page("player", {{"title", html_text(pictures.title)},
                                {"theme", name_of(pictures.theme)},
                                {"hidden", image.empty() ? "hidden" : ""},
                                {"source", image.empty() ? "" : fmt::format(R"(src="{}")", image)},
                                {"width", std::to_string(pictures.width)},
                                {"height", std::to_string(pictures.height)},
                                {"video", video_html(pictures)},
                                {"links", links_html(animation, pictures)},
                                {"settings", settings},
                                {"command", html_text(command)},
                                {"frames", image.empty() ? "[]" : frames_json(animation)},
                                {"rate", exact_text(playing_rate(animation, pictures))}});
}

}  // namespace mlpviz
