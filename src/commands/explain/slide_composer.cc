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
constexpr double kWidthForOneLine = 42;  // for a formula and its numbers, in type sizes

bool lies_flat(const Rect& body) { return body.width > 1.45 * body.height; }

Rect network_part(Rect body) {
  (lies_flat(body) ? body.width : body.height) *= lies_flat(body) ? 0.6 : 0.56;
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

// Where this slide stands in a step. A narrow bar names only that.
void draw_phase_bar(const Canvas& canvas, Point start, double room, Focus::Phase phase) {
  constexpr std::array kPhases{"given", "forward", "error", "backward", "new weights", "new error"};
  constexpr double kGap = 20;
  for (const char* name : kPhases) room -= canvas.measure.width(name, kCaptionFont) + kGap;
  const bool narrow = room < -kGap;
  for (std::size_t stop = 0; stop < kPhases.size(); ++stop) {
    const bool here = stop == static_cast<std::size_t>(phase);
    if (narrow && !here) continue;
    const double width = canvas.measure.width(kPhases[stop], kCaptionFont);
    if (stop > 0 && !narrow)
      canvas.add(Text{"›", start - Point{kGap / 2, 0}, kLabelFont, canvas.theme.faint, Align::center});
    canvas.add(Text{kPhases[stop], start + Point{width / 2, 0}, here ? kCaptionFont : kLabelFont,
                    here ? canvas.theme.ink : canvas.theme.muted, Align::center});
    if (here)
      canvas.line(start + Point{0, 15}, start + Point{width, 15}, {phase_color(canvas.theme, phase), 3});
    start.x += width + kGap;
  }
}

// Sets words from left to right, and line under line.
struct TextFlow {
  const Canvas& canvas;
  Rect area;
  double size;
  Point cursor{area.x, area.y + size / 2};
  double indent = 0;
  bool overflows = false;

  void resize(double new_size) {
    cursor.y += (new_size - size) / 2;
    size = new_size;
  }

  void new_line(double lines = 1) { cursor = {area.x + indent, cursor.y + 1.36 * size * lines}; }

  void put(const std::string& words, Weight weight, Color color) {
    const Font font{size, weight};
    const double width = canvas.measure.width(words, font);
    if (cursor.x > area.x + indent && cursor.x + width > area.right()) new_line();
    if (cursor.x + width > area.right() && words.contains(' ')) return put_words(words, weight, color);
    if (cursor.x + width > area.right()) cursor.x = std::max(area.x, area.right() - width);
    overflows = overflows || width > area.width || cursor.y + size / 2 > area.bottom();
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
      if (!working.numbers.empty() && area.width < kWidthForOneLine * size) new_line();
    }
    put_side(working.numbers, theme.ink);
    put("= " + (working.result.empty() ? "?" : typeset_equation(working.result)), Weight::bold, result_color);
    indent = 0;
    new_line(1.3);
  }
};

// How much of a slide's words to show.
struct Selection {
  double size;
  std::size_t formulas;  // the first so many equations have theirs
  std::size_t shown;
  bool remark = true;
};

// Returns whether they fit.
bool draw_words(const Canvas& canvas, const Rect& area, const Slide& slide, Selection selection,
                Color results) {
  const Theme& theme = canvas.theme;
  TextFlow flow{canvas, area, selection.size + 2};
  flow.put(slide.title, Weight::bold, theme.ink);
  flow.new_line(1.1);
  if (selection.remark && !slide.remark.empty()) {
    flow.resize(std::min(selection.size, std::max(0.85 * selection.size, 14.0)));
    flow.put_words(slide.remark, Weight::regular, theme.muted);
    flow.new_line(1.5);
  }
  if (selection.remark && slide.focus.phase == Focus::Phase::given) {
    flow.put_words(
        "The weights stand on the links. Above each neuron will stand its output, and below it its delta δ.",
        Weight::regular, theme.muted);
  }
  flow.resize(selection.size);
  for (std::size_t k = 0; k < selection.shown && !flow.overflows; ++k)
    flow.put_working(slide.workings[k], k < selection.formulas, results);
  if (selection.shown < slide.workings.size())
    flow.put(fmt::format("and {} more in the same way", slide.workings.size() - selection.shown),
             Weight::medium, theme.muted);
  return !flow.overflows;
}

// The largest type that fits. Below a size that reads well, the repeated formulas go first; below the
// smallest, the later equations, and at last the remark.
Selection fitting_selection(const Canvas& canvas, const Rect& area, const Slide& slide, double zoom) {
  const auto fits = [&](const Selection& selection) {
    Shapes trial;
    return draw_words(canvas.into(trial), area, slide, selection, {});
  };
  const std::size_t count = slide.workings.size();
  for (const double size : {28, 26, 24, 22, 20, 18, 17}) {
    if (fits({size * zoom, count, count})) return {size * zoom, count, count};
  }
  for (const double size : {20, 18, 17, 16, 15, 14}) {
    if (fits({size * zoom, 2, count})) return {size * zoom, 2, count};
  }
  Selection selection{16 * zoom, count, 0};
  selection.remark = fits({selection.size, count, std::min<std::size_t>(count, 1)});
  while (selection.shown < count && fits({selection.size, count, selection.shown + 1, selection.remark}))
    ++selection.shown;
  return selection;
}

Heading heading_of(const Settings& settings, const Dataset& dataset, const Network& network) {
  return {settings.pictures.title, setup_text(settings.learning, dataset, network)};
}

// A small network does not need the whole page's units, and so gets larger numbers.
Page slide_page(const Settings& settings, const Dataset& dataset, const Network& network,
                const TextMeasure& measure) {
  const bool small = network.layers.size() <= 2 && std::ranges::max(network.widths()) <= 3;
  Page page = page_for(settings.pictures);
  if (small) page = page.zoomed(0.84);
  page.make_room_for(heading_of(settings, dataset, network), {}, measure);
  return page;
}

}  // namespace

SlideComposer::SlideComposer(const Walkthrough& walk, const Settings& settings, const Dataset& dataset,
                             const TextMeasure& measure)
    : theme_(theme_for(settings.pictures)),
      page_(slide_page(settings, dataset, walk.steps.front().trace.before, measure)),
      network_area_(network_part(page_.body())),
      words_area_(words_part(page_.body())),
      backdrop_(page_.blank(theme_)),
      diagram_(walk, settings.explanation, settings.learning.freeze_biases, network_area_,
               {backdrop_.still, theme_, measure}) {
  draw_heading({backdrop_.still, theme_, measure}, page_,
               heading_of(settings, dataset, walk.steps.front().trace.before), Align::left,
               widths_of({"Step 10: a batch of 10 patterns", ""}, page_, measure));
}

Picture SlideComposer::draw(const Slide& slide, double arrival, const TextMeasure& measure) const {
  Picture picture = backdrop_;
  const Canvas canvas{picture.moving, theme_, measure};
  draw_heading(canvas, page_, {slide.chapter_title, ""}, Align::right);
  draw_phase_bar(canvas, {network_area_.x, page_.body().y + 10}, network_area_.width, slide.focus.phase);
  diagram_.draw(canvas, slide.focus, arrival);
  const Color ground = theme_.tint(theme_.grid, 0.45);
  canvas.add(Box{.rect = words_area_, .fill = ground});
  const Rect area = inset(words_area_, 18 * page_.zoom);
  draw_words(canvas, area, slide, fitting_selection(canvas, area, slide, page_.zoom),
             arrival >= 1 ? phase_color(theme_, slide.focus.phase) : ground);
  return picture;
}

}  // namespace mlpviz
