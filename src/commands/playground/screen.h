// The pictures of a session in a browser's window, and what lies under a pointer.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "commands/playground/hand_weights.h"
#include "commands/playground/session.h"
#include "core/views/frame_composer.h"

namespace mlpviz {

// The room for pictures, in CSS pixels.
struct Window {
  int width = 1280;
  int height = 600;
  bool dark = false;  // the system's preference

  bool operator==(const Window&) const = default;
};

// The looks that apply now, with the views named.
PictureOptions looks_of(const Session& session, const Window& window);

// Refuses the views that were asked for, if they all have to give way.
void check_some_view_applies(const Session& session);

// One picture of a step of backpropagation, with its words for those who cannot see it.
struct ShownSlide {
  Picture picture;
  std::string title;
  std::string words;
  bool is_last = false;
};

// Of the updates in the epoch after the one in view. The slides count from 0.
ShownSlide slide_of(Session& session, std::size_t slide, const Window& window, const TextMeasure& measure);

class Screen {
 public:
  // Lays the views out anew if the session or the window has changed: in one picture, or in a narrow window
  // in one each.
  void update(Session& session, const Window& window, const TextMeasure& measure);

  const RecordedRun& run() const { return *run_; }
  const PictureOptions& looks() const { return looks_; }
  std::vector<Picture> draw(const Snapshot& moment, const TextMeasure& measure) const;

  // A place is in the units of one of those pictures.
  std::optional<Parameter> weight_under(std::size_t picture, Point place) const;
  std::optional<Point> values_under(std::size_t picture, Point place) const;

 private:
  std::optional<std::pair<std::uint64_t, Epoch>> version_;
  Window window_;
  PictureOptions looks_;
  Timeline::Stretch stretch_;
  HandPoints points_;
  Recording recording_;
  std::optional<RecordedRun> run_;
  std::vector<std::unique_ptr<FrameComposer>> composers_;
};

}  // namespace mlpviz
