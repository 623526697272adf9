#include "commands/explain/slide_composer.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/scene/typography.h"
#include "core/views/common/headings.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

constexpr double kPhaseBarHeight = 40;
constexpr double kWidthForOneLine = 700;  // for a formula and its numbers

bool lies_flat(const Rect& body) { return body.width > 1.45 * body.height; }

Rect network_part(Rect body) {
  (lies_flat(body) ? body.width : body.height) *= 0.56;
  return {body.x, body.y + kPhaseBarHeight, body.width, body.height - kPhaseBarHeight - 8};
}

Rect words_part(const Rect& body) {
  const Rect network = network_part(body);
  if (lies_flat(body))
    return {network.right() + 28, body.y, body.right() - network.right() - 28, body.height - 8};
  return {body.x, network.bottom() + 16, body.width, body.bottom() - network.bottom() - 24};
}

// With true minus signs, and the neurons' numbers lowered as in the diagram.
std::string typeset_equation(std::string_view plain) {
  std::string text;
  bool lowered = false;
  for (const char letter : plain) {
    const bool digit = std::isdigit(static_cast<unsigned char>(letter)) != 0;
    if (!digit) {
      text += letter == '-' ? "−" : std::string(1, letter);
      lowered = std::ranges::any_of(std::array{"x", "h", "y", "t", "′", "″", "‴"},
                                    [&](const char* stem) { return text.ends_with(stem); });
    } else {
      text += lowered ? subscripted("", static_cast<std::size_t>(letter - '0')) : std::string(1, letter);
    }
  }
  return text;
}

// Where this slide stands in a step.
void draw_phase_bar(const Canvas& canvas, Point start, Focus::Phase phase) {
  constexpr std::array kPhases{"given", "forward", "error", "backward", "new weights", "new error"};
  for (std::size_t stop = 0; stop < kPhases.size(); ++stop) {
    const bool here = stop == static_cast<std::size_t>(phase);
    const double width = canvas.measure.width(kPhases[stop], kCaptionFont);
    if (stop > 0) canvas.add(Text{"›", start - Point{12, 0}, kLabelFont, canvas.theme.faint, Align::center});
    canvas.add(Text{kPhases[stop], start + Point{width / 2, 0}, here ? kCaptionFont : kLabelFont,
                    here ? canvas.theme.ink : canvas.theme.muted, Align::center});
    if (here)
      canvas.line(start + Point{0, 15}, start + Point{width, 15}, {phase_color(canvas.theme, phase), 3});
    start.x += width + 24;
  }
}

// Sets words from left to right, and line under line.
struct TextFlow {
  const Canvas& canvas;
  Rect area;
  double size;
  Point cursor{area.x, area.y + size / 2};
  double indent = 0;

  void new_line(double lines = 1) { cursor = {area.x + indent, cursor.y + 1.42 * size * lines}; }

  void put(const std::string& words, Weight weight, Color color) {
    const Font font{size, weight};
    const double width = canvas.measure.width(words, font);
    if (cursor.x > area.x + indent && cursor.x + width > area.right()) new_line();
    if (cursor.x + width > area.right() && words.find(' ') != words.npos)
      return put_words(words, weight, color);
    canvas.add(Text{words, cursor, font, color});
    cursor.x += width + 0.28 * size;
  }

  void put_words(std::string_view text, Weight weight, Color color) {
    for (const std::string_view word : split(text, " ")) put(std::string(word), weight, color);
  }

  void put_side(const std::vector<std::string>& pieces, Color color) {
    for (const std::string& piece : pieces)
      put((&piece == &pieces.front() ? "= " : "") + typeset_equation(piece), Weight::regular, color);
  }

  // The formula is left out only where the numbers stand for it.
  void put_working(const Working& working, bool with_formula, Color result_color) {
    const Theme& theme = canvas.theme;
    put(typeset_equation(working.name), Weight::medium, theme.ink);
    indent = std::min(cursor.x - area.x, 0.3 * area.width);
    if (with_formula || working.numbers.empty()) {
      put_side(working.formula, theme.muted);
      if (!working.numbers.empty() && area.width < kWidthForOneLine) new_line();
    }
    put_side(working.numbers, theme.ink);
    put("= " + (working.result.empty() ? "?" : typeset_equation(working.result)), Weight::bold, result_color);
    indent = 0;
    new_line(1.3);
  }
};

// How much of a slide's equations to show.
struct Selection {
  double size;
  std::size_t formulas;  // the first so many have theirs
  std::size_t shown;
};

// Returns whether they fit.
bool draw_workings(const Canvas& canvas, const Rect& area, const Slide& slide, Selection selection,
                   Color results) {
  TextFlow flow{canvas, area, selection.size};
  for (std::size_t k = 0; k < selection.shown; ++k) {
    flow.put_working(slide.workings[k], k < selection.formulas, results);
    if (flow.cursor.y > area.bottom() + selection.size) return false;
  }
  if (selection.shown == slide.workings.size()) return true;
  flow.put(fmt::format("and {} more in the same way", slide.workings.size() - selection.shown),
           Weight::medium, canvas.theme.muted);
  return flow.cursor.y < area.bottom();
}

// What does not fit gives up type size, then repeated formulas, and then its later equations.
Selection fitting_selection(const Canvas& canvas, const Rect& area, const Slide& slide) {
  const auto fits = [&](const Selection& selection) {
    Shapes trial;
    return draw_workings({trial, canvas.theme, canvas.measure}, area, slide, selection, {});
  };
  constexpr double kSmallest = 14;
  const std::size_t count = slide.workings.size();
  for (const std::size_t formulas : {count, std::size_t{2}}) {
    for (const double size : {18.0, 16.0, 15.0, kSmallest}) {
      if (fits({size, formulas, count})) return {size, formulas, count};
    }
  }
  Selection selection{kSmallest, count, 0};
  while (selection.shown + 1 < count && fits({kSmallest, count, selection.shown + 1})) ++selection.shown;
  return selection;
}

void draw_words(const Canvas& canvas, const Rect& area, const Slide& slide, bool arrived) {
  const Theme& theme = canvas.theme;
  const Color ground = theme.tint(theme.grid, 0.45);
  canvas.add(Box{.rect = area, .fill = ground});
  TextFlow flow{canvas, inset(area, 18), 19};
  flow.put(slide.title, Weight::bold, theme.ink);
  flow.new_line();
  flow.size = 15;
  flow.put_words(slide.remark, Weight::regular, theme.muted);
  if (slide.focus.phase == Focus::Phase::given) {
    flow.new_line(1.6);
    flow.put_words(
        "The weights stand on the links. Above each neuron will stand its output, and below it its delta δ.",
        Weight::regular, theme.muted);
  }

  Rect rest = flow.area;
  rest.y = flow.cursor.y + 26;
  rest.height = flow.area.bottom() - rest.y;
  draw_workings(canvas, rest, slide, fitting_selection(canvas, rest, slide),
                arrived ? phase_color(theme, slide.focus.phase) : ground);
}

}  // namespace

SlideComposer::SlideComposer(const Walkthrough& walk, const Settings& settings, const Dataset& dataset,
                             const TextMeasure& measure)
    : theme_(theme_for(settings.pictures)),
      page_(page_for(settings.pictures)),
      network_area_(network_part(page_.body())),
      words_area_(words_part(page_.body())),
      backdrop_(page_.blank(theme_)),
      diagram_(walk, settings.explanation, settings.learning.freeze_biases, network_area_,
               {backdrop_.still, theme_, measure}) {
  const std::string setup = setup_text(settings.learning, dataset, walk.steps.front().trace.before);
  draw_heading({backdrop_.still, theme_, measure}, page_, {settings.pictures.title, setup}, Align::left,
               widths_of({"Step 10: pattern 100", ""}, page_, measure));
}

Picture SlideComposer::draw(const Slide& slide, double arrival, const TextMeasure& measure) const {
  Picture picture = backdrop_;
  const Canvas canvas{picture.moving, theme_, measure};
  draw_heading(canvas, page_, {slide.chapter_title, ""}, Align::right);
  draw_phase_bar(canvas, {network_area_.x, page_.body().y + 10}, slide.focus.phase);
  diagram_.draw(canvas, slide.focus, arrival);
  draw_words(canvas, words_area_, slide, arrival >= 1);
  return picture;
}

}  // namespace mlpviz
