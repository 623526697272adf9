// The text of an explanation's frames stays whole, apart and large enough.
#include <doctest/doctest.h>

#include "commands/explain/explain_request.h"
#include "commands/explain/explanation.h"
#include "commands/explain/slide_composer.h"
#include "commands/explain/walkthrough.h"
#include "core/base/text.h"
#include "support/shell.h"
#include "support/text_flaws.h"

namespace mlpviz::testing {
namespace {

// `flags` are name=value, with spaces between them.
std::vector<Picture> slides_for(const std::string& flags) {
  Options options{{"out", "unused"}};
  for (const std::string_view flag : split(flags, " ")) {
    const std::vector<std::string_view> parts = split(flag, "=");
    options.push_back({std::string(parts.front()), std::string(parts.back())});
  }
  const Experiment experiment = explain_request(options, {}).experiment;
  const Walkthrough walk = walk_through(experiment.settings, experiment.dataset, {});
  const SlideComposer composer(walk, experiment.settings, experiment.dataset, text_measure());
  std::vector<Picture> pictures;
  for (const Slide& slide :
       sheet_slides(algebra::explanation_of(walk, experiment.settings, experiment.dataset))) {
    Picture& picture = pictures.emplace_back(composer.draw(slide, 1, text_measure()));
    picture.pixels = {experiment.settings.pictures.width, experiment.settings.pictures.height};
  }
  return pictures;
}

std::string flaws_of_slides(const std::string& flags) {
  std::set<std::string> flaws;
  for (const Picture& picture : slides_for(flags))
    add_flaws(flaws, picture, {{0, 0, picture.width, picture.height}});
  return flaws.empty() ? "" : flags + ": " + listed(Names(flaws.begin(), flaws.end()), "and");
}

// As shares of the picture's height.
std::vector<double> sizes_of(const std::string& words, const Picture& picture) {
  std::vector<double> sizes;
  for (const Shapes* shapes : {&picture.still, &picture.moving}) {
    for (const Shape& shape : *shapes) {
      const Text* const text = std::get_if<Text>(&shape);
      if (text != nullptr && text->text == words) sizes.push_back(text->font.size / picture.height);
    }
  }
  return sizes;
}

}  // namespace

TEST_CASE("every slide is laid out well, in every look" * doctest::test_suite("long")) {
  for (const std::string lesson :
       {"problem=mazur", "problem=negnevitsky notation=threshold style=chain-rule",
        "problem=han-kamber exercise=true", "problem=han-kamber formulas=false", "problem=encoder",
        "problem=xor optimizer=adam batch=4 hidden=4 steps=2", "problem=xor optimizer=quickprop digits=9",
        "problem=xor hidden=2,2,2,2,2,2", "problem=circle hidden=5,5 activation=relu dropout=0.5 batch=1",
        "problem=and hidden=none activation=step", "problem=hole-in-square hidden=29",
        "input=0.5,-1,2 want=1,0,0 hidden=3 output-activation=softmax"}) {
    for (const char* look : {"", " size=1024x768", " size=500x400", " size=720x1080", " bare=true",
                             " text-scale=1.3", " bare=true text-scale=2"})
      CHECK(flaws_of_slides(lesson + look) == "");
  }
}

TEST_CASE("a slide with few equations sets them large, and --text-scale enlarges the diagram's numbers") {
  const std::vector<Picture> slides = slides_for("problem=mazur");
  CHECK(sizes_of("= 0.3775", slides[1]).at(0) > 1.0 / 36);
  CHECK(sizes_of("= 0.298371", slides[3]).at(0) > 1.0 / 30);
  CHECK(sizes_of("target 0.99", slides_for("problem=mazur text-scale=1.25")[0]).at(0) ==
        doctest::Approx(1.25 * sizes_of("target 0.99", slides[0]).at(0)));
}

TEST_CASE("the diagram and the equations name each neuron alike") {
  const std::vector<Picture> slides = slides_for("problem=xor hidden=2,2,2,2,2");
  const Names names{"h₁", "h′₁", "h″₁", "h‴₁", "h⁽⁵⁾₁"};
  for (std::size_t layer = 0; layer < names.size(); ++layer)
    CHECK_MESSAGE(sizes_of(names[layer], slides[layer + 1]).size() == 2, names[layer]);
}

TEST_CASE("slides can be bare and transparent, and picture flags without slides are refused") {
  CHECK(sizes_of("Step 1: pattern 1", slides_for("problem=mazur")[0]).size() == 1);
  const Picture bare = slides_for("problem=mazur bare=true background=none")[0];
  CHECK(sizes_of("Step 1: pattern 1", bare).empty());
  CHECK(bare.background.alpha == 0);
  for (const std::string flag : {"--bare", "--background none", "--text-scale 1.5"})
    Shell().check_refuses("mlpviz explain --problem mazur " + flag, "no effect without --out");
}

}  // namespace mlpviz::testing
