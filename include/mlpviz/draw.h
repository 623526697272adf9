// Draws a trainer's run as shapes.
#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "mlpviz/picture.h"
#include "mlpviz/picture_options.h"
#include "mlpviz/trainer.h"

namespace mlpviz {

// The widths of texts in the machine's fonts, as to_png and to_svg paint them. For a canvas of your own,
// pass a measure of your own.
const TextMeasure& text_measure();

// The run as it stands. While it is in progress, its charts' scales grow in round steps.
Picture draw(const Trainer& trainer, const PictureOptions& options = {},
             const TextMeasure& measure = text_measure());

// For draw(trainer, {"network", "input"}).
inline Picture draw(const Trainer& trainer, std::initializer_list<std::string> views,
                    const TextMeasure& measure = text_measure()) {
  return draw(trainer, PictureOptions{.views = views}, measure);
}

// The frames of an animation. They share a layout, axes and scales, which hold the run as far as it has come.
// The trainer may then go on or go away; the measure must stay.
class Frames {
 public:
  explicit Frames(const Trainer& trainer, const PictureOptions& options = {},
                  const TextMeasure& measure = text_measure());
  Frames(const Trainer&, const PictureOptions&, const TextMeasure&&) = delete;
  Frames(Frames&&) noexcept;
  Frames& operator=(Frames&&) noexcept;
  ~Frames();

  // Any epoch so far, or kLastEpoch. It may train again from a kept epoch, so rising epochs are cheapest.
  Picture at(Epoch epoch);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mlpviz
