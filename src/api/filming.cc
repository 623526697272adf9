#include "api/filming.h"

#include "store/csv.h"

namespace mlpviz {

PictureSettings staged_pictures(PictureSettings pictures, const StagedFolder& folder) {
  if (pictures.video) pictures.video = blaming("--video", [&] { return folder.place_for(*pictures.video); });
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

}  // namespace mlpviz
