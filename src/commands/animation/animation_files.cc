#include "commands/animation/animation_files.h"

#include "commands/animation/player.h"
#include "commands/report/terminal_text.h"
#include "commands/settings/path_settings.h"
#include "core/base/numbers.h"
#include "core/views/view.h"
#include "io/files/csv.h"
#include "io/render/text_measure.h"
#include "io/render/video.h"
#include "io/store/paths.h"

namespace mlpviz {
namespace {

// A page may be published, so it does not tell where its owner keeps things.
std::string last_name_in(const std::filesystem::path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

}  // namespace

std::vector<std::string> animation_file_names(const PictureSettings& pictures) {
  if (pictures.frames == 0) return {};
  std::vector<std::string> names{"frames.csv", "index.html"};
  for (const Format format : pictures.formats) {
    names.push_back(format == Format::pdf ? "frames.pdf" : "frames/0000." + name_of(format));
  }
  return names;
}

PictureSettings staged_pictures(PictureSettings pictures, StagedFolder& folder) {
  if (pictures.frames > 0) require_font();
  if (!pictures.video) return pictures;
  pictures.video = with_context("--video", [&] { return folder.place_for(*pictures.video); });
  try_video(*pictures.video);
  return pictures;
}

Animation write_animation(std::span<const RecordedRun> runs, const PictureSettings& staged,
                          const StagedFolder& folder, const OutputSettings& output, const Monitor& monitor) {
  Animation animation = animate(runs, staged, folder.draft(), output.threads, monitor);
  if (animation.frames.empty()) return animation;
  CsvFile csv(folder.draft() / "frames.csv", output.csv_dialect);
  csv.row().text("frame").text("epoch").text("error");
  csv.end_row();
  for (std::size_t frame = 0; frame < animation.frames.size(); ++frame) {
    csv.row().count(frame).count(animation.frames[frame].epoch).number(animation.frames[frame].error);
    csv.end_row();
  }
  csv.finish();
  return animation;
}

void write_player(const Animation& animation, const PictureSettings& pictures, const StagedFolder& folder,
                  Options settings, const std::string& command) {
  if (animation.frames.empty()) return;
  for (Option& setting : settings) {
    if (takes_a_path(setting.name)) setting.value = last_name_in(setting.value);
  }
  write_file(folder.draft() / "index.html",
             player_html(settings, command, animation, pictures, folder.draft()));
}

std::string flags_to_repeat(const Options& flags, const StagedFolder& folder) {
  std::string text;
  for (Option flag : flags_from(folder.path(), flags)) {
    if (flag.name == "out" || flag.name == "overwrite" || flag.name == "threads") continue;
    if (flag.name == "video") flag.value = "again-" + last_name_in(flag.value);
    text += " " + flag_text(flag);
  }
  return text;
}

std::string files_report(const std::filesystem::path& folder, std::size_t frames,
                         const PictureSettings& pictures) {
  std::vector<TextRow> rows{{"Files", folder.string()}};
  if (frames > 0)
    rows.push_back(
        {"Frames", fmt::format("{} ({})", (folder / "index.html").string(), counted(frames, "frame"))});
  if (frames > 0 && pictures.video) rows.push_back({"Video", pictures.video->string()});
  return aligned(rows, 2, "");
}

OptionInfos animation_options(Commands command) {
  OptionInfos infos = options_of(command);
  Names& views = std::ranges::find(infos, "views", &OptionInfo::name)->words;
  for (const View& view : all_views()) views.emplace_back(view.name);
  return infos;
}

}  // namespace mlpviz
