#include "api/filming.h"

#include "render/text_measure.h"
#include "render/video.h"
#include "report/player.h"
#include "report/run_report.h"
#include "store/csv.h"
#include "store/problems.h"
#include "views/view.h"

namespace mlpviz {
namespace {

bool names_a_file(const Option& flag) {
  if (flag.name == "problem") return !built_in_problem(flag.value);
  return flag.name == "data" || flag.name == "test-data" || flag.name == "weights";
}

// A page may be published, so it does not tell where its owner keeps things.
std::string last_name_in(const std::filesystem::path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

}  // namespace

PictureSettings staged_pictures(PictureSettings pictures, StagedFolder& folder) {
  if (pictures.frames > 0) require_font();
  if (!pictures.video) return pictures;
  pictures.video = blaming("--video", [&] { return folder.place_for(*pictures.video); });
  try_video(*pictures.video);
  return pictures;
}

Film write_film(std::span<const Take> takes, const PictureSettings& staged, const StagedFolder& folder,
                const OutputSettings& output, const Monitor& monitor) {
  Film film = shoot(takes, staged, folder.draft(), output.threads, monitor);
  if (film.frames.empty()) return film;
  CsvFile csv(folder.draft() / "frames.csv", output.csv_dialect);
  csv.row().text("frame").text("epoch").text("error");
  csv.end_row();
  for (std::size_t frame = 0; frame < film.frames.size(); ++frame) {
    csv.row().count(frame).count(film.frames[frame].epoch).number(film.frames[frame].error);
    csv.end_row();
  }
  csv.finish();
  return film;
}

void write_player(const Film& film, const PictureSettings& pictures, const StagedFolder& folder,
                  Options settings, std::string command) {
  if (film.frames.empty()) return;
  for (Option& setting : settings) {
    if (setting.name != "problem" && names_a_file(setting)) setting.value = last_name_in(setting.value);
  }
  write_file(folder.draft() / "index.html",
             player_html({std::move(settings), std::move(command)}, film, pictures));
}

std::string path_from(const StagedFolder& folder, const std::filesystem::path& file) {
  const std::filesystem::path way = relative(absolute(file).parent_path(), absolute(folder.path()));
  const std::string path = (way / file.filename()).lexically_normal().string();
  return path.starts_with('-') || built_in_problem(path) ? "./" + path : path;
}

std::string flags_to_repeat(const Options& flags, const StagedFolder& folder) {
  std::string text;
  for (Option flag : flags) {
    if (flag.name == "out" || flag.name == "overwrite" || flag.name == "threads") continue;
    if (names_a_file(flag) && flag.value != "-") flag.value = path_from(folder, flag.value);
    if (flag.name == "video") flag.value = "again-" + last_name_in(flag.value);
    text += " " + flag_text(flag);
  }
  return text;
}

OptionInfos filming_options(Commands command) {
  OptionInfos infos = options_of(command);
  Names& views = std::ranges::find(infos, "views", &OptionInfo::name)->words;
  for (const View& view : all_views()) views.emplace_back(view.name);
  return infos;
}

Options training_flags(const Settings& settings, const Dataset& dataset) {
  Options all;
  for (const Group group : {Group::data, Group::network, Group::learning}) {
    const Options flags = settings_as_flags(settings, dataset, group);
    all.insert(all.end(), flags.begin(), flags.end());
  }
  return all;
}

}  // namespace mlpviz
