#include "commands/animation/player.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands/report/html.h"
#include "core/base/numbers.h"
#include "io/files/checksum.h"
#include "io/files/files.h"
#include "io/files/glib_text.h"
#include "io/files/json.h"
#include "io/render/video.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostImageBytes = 4'000'000'000;

// A frame is named as the first is, but for its number.
std::filesystem::path first_image(const Animation& animation) {
  for (const char* const extension : {".png", ".svg"}) {
    const auto found = std::ranges::find_if(animation.files,
                                            [&](const auto& file) { return file.extension() == extension; });
    if (found != animation.files.end()) return *found;
  }
  return {};
}

std::string labels_json(const Animation& animation) {
  Json labels = Json::array();
  for (const FrameEntry& frame : animation.frames)
    labels.push_back(fmt::format("{} · error {}", frame.time, short_text(frame.error)));
  return labels.dump();
}

// An overwritten run has the same file names. This ending of their addresses changes with the pictures, so
// that a browser does not show those that it has cached.
std::string version_query(const std::string& description, const Animation& animation,
                          const std::filesystem::path& folder) {
  const std::filesystem::path extension = first_image(animation).extension();
  Checksum checksum;
  checksum.add(description);
  for (const std::filesystem::path& file : animation.files) {
    if (file.extension() == extension) checksum.add(read_file(folder / file, kMostImageBytes));
  }
  return "?v=" + html_link(checksum.text());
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

std::string video_html(const PictureSettings& pictures, const std::string& version) {
  if (!pictures.video) return "";
  const std::string attributes =
      fmt::format(R"(id="video" src="{}" width="{}" height="{}")",
                  html_link(pictures.video->filename()) + version, pictures.width, pictures.height);
  return is_gif(*pictures.video) ? fmt::format(R"(<img {} alt="The network as it learns">)", attributes)
                                 : fmt::format("<video {} controls playsinline></video>", attributes);
}

// A dozen frames are a slide show, and a few hundred an animation.
double playing_rate(const Animation& animation, const PictureSettings& pictures) {
  constexpr double kShortestSeconds = 6;
  return std::min(pictures.fps,
                  std::max(1.0, static_cast<double>(animation.frames.size()) / kShortestSeconds));
}

std::string player_page(const Animation& animation, const PictureSettings& pictures,
                        std::map<std::string_view, std::string> fields) {
  fields.insert({{"title", html_text(pictures.title)},
                 {"theme", name_of(pictures.theme)},
                 {"width", std::to_string(pictures.width)},
                 {"height", std::to_string(pictures.height)},
                 {"rate", exact_text(playing_rate(animation, pictures))},
                 {"images", "null"}});
  for (const char* optional : {"hidden", "source", "video", "links", "settings", "command"})
    fields.emplace(optional, "");
  return filled_page("player", fields);
}

}  // namespace

std::string player_html(const Options& flags, const std::string& command, const Animation& animation,
                        const PictureSettings& pictures, const std::filesystem::path& folder) {
  std::string settings;
  for (const Option& setting : flags) {
    settings +=
        fmt::format("<div><dt>{}</dt><dd>{}</dd></div>\n", html_text(setting.name), html_text(setting.value));
  }
  const std::string image = html_link(first_image(animation));
  const std::string labels = labels_json(animation);
  const std::string version = version_query(settings + command + labels, animation, folder);
  return player_page(animation, pictures,
                     {{"hidden", image.empty() ? "hidden" : ""},
                      {"source", image.empty() ? "" : fmt::format(R"(src="{}{}")", image, version)},
                      {"video", video_html(pictures, version)},
                      {"links", links_html(animation, pictures)},
                      {"settings", settings},
                      {"command", html_text(command)},
                      {"labels", image.empty() ? "[]" : labels}});
}

// A notebook that is not trusted loses the frame, and shows the picture beneath it.
std::string embedded_player_html(const Animation& animation, const PictureSettings& pictures) {
  Json images = Json::array();
  for (const std::string& png : animation.pngs) images.push_back("data:image/png;base64," + base64(png));
  const std::string page = player_page(animation, pictures,
                                       {{"theme", name_of(pictures.theme) + " embedded"},
                                        {"images", images.dump()},
                                        {"labels", labels_json(animation)}});
  return fmt::format(
      R"(<div style="position: relative; max-width: {}px; padding-bottom: 62px">)"
      R"(<img src="{}" alt="The network after learning" style="display: block; width: 100%; margin: 0">)"
      R"(<iframe srcdoc="{}" title="The network as it learns" sandbox="allow-scripts" allowfullscreen )"
      R"(style="position: absolute; inset: 0; width: 100%; height: 100%; border: 0"></iframe></div>)",
      pictures.width, images.back().get<std::string>(), html_text(page));
}

}  // namespace mlpviz
