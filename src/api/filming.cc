#include "api/filming.h"

#include "render/ffmpeg.h"
#include "report/player.h"
#include "store/csv.h"
#include "views/view.h"

namespace mlpviz {

PictureSettings staged_pictures(PictureSettings pictures, const StagedFolder& folder) {
  if (!pictures.video) return pictures;
  pictures.video = blaming("--video", [&] { return folder.place_for(*pictures.video); });
  require_ffmpeg();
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
  write_file(folder.draft() / "index.html",
             player_html({std::move(settings), std::move(command), folder.path()}, film, pictures));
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
