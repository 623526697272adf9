#include "core/scene/geometry.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "core/base/random.h"
#include "core/scene/panel_layout.h"

namespace mlpviz {

TEST_CASE("lines are clipped to a rectangle") {
  const Rect rect{10, 20, 100, 50};
  const auto vertical = clipped(Line{{2, 0}, 60}, rect);
  REQUIRE(vertical);
  CHECK(vertical->from == Point{30, 20});
  CHECK(vertical->to.x == 30);
  CHECK(vertical->to.y == doctest::Approx(70));
  CHECK_FALSE(clipped(Line{{0, 0}, 0}, rect));
  CHECK_FALSE(clipped(Line{{1e-30, 0}, 1}, rect));
  CHECK_FALSE(clipped(Segment{{20, 30}, {std::nan(""), 30}}, rect));
}

TEST_CASE("a curve that leaves and returns falls into pieces") {
  const auto pieces = clipped(Polyline{{0, 5}, {2, 5}, {4, 15}, {6, 5}, {8, 5}}, {0, 0, 10, 10});
  CHECK(pieces == std::vector<Polyline>{{{0, 5}, {2, 5}, {3, 10}}, {{5, 10}, {6, 5}, {8, 5}}});
}

TEST_CASE("thinning keeps corners, and an envelope keeps spikes") {
  CHECK(thinned({{0, 0}, {1, 0.01}, {2, 0}, {2, 1}, {2, 2}}) == Polyline{{0, 0}, {2, 0}, {2, 2}});
  Polyline noisy;
  for (int step = 0; step <= 1000; ++step) noisy.push_back({step / 100.0, step == 333 ? 50.0 : step % 2});
  const Polyline kept = envelope(noisy, 1);
  CHECK(kept.size() <= 24);
  CHECK(std::count(kept.begin(), kept.end(), noisy[333]) == 1);
  CHECK(kept.back() == noisy.back());
}

TEST_CASE("panels stay in their area and apart") {
  Random random(1, Stream::weights);
  for (std::size_t count = 1; count <= 9; ++count) {
    for (const Rect area : {Rect{40, 100, 1200, 600}, Rect{40, 100, 880, 840}}) {
      std::vector<SizeHint> hints;
      hints.reserve(count);
      for (std::size_t index = 0; index < count; ++index)
        hints.push_back({random.uniform(0.3, 2.5), 1, random.uniform(1, 4), random.below(3) == 0});
      const std::vector<Rect> panels = lay_out(hints, area);
      REQUIRE(panels.size() == count);
      for (std::size_t index = 0; index < count; ++index) {
        CHECK(std::min(panels[index].width, panels[index].height) > 100);
        CHECK(contains(inset(area, -1e-6), {panels[index].x, panels[index].y}));
        CHECK(contains(inset(area, -1e-6), {panels[index].right(), panels[index].bottom()}));
        for (std::size_t other = 0; other < index; ++other)
          CHECK_FALSE(overlap(panels[index], panels[other]));
      }
    }
  }
}

TEST_CASE("two squares go side by side in a wide area, and one above the other in a tall one") {
  const auto wide = lay_out({{}, {}}, {0, 0, 1200, 600});
  CHECK(wide[0].right() < wide[1].x);
  const auto tall = lay_out({{}, {}}, {0, 0, 600, 1200});
  CHECK(tall[0].bottom() < tall[1].y);
}

TEST_CASE("a strip beside a large square does not become a tall sliver") {
  const auto panels = lay_out({{1.1, 1.16, 1.7}, {2.4, 1.12, 1.12}, {0.6, 1.5, 7, true}}, {0, 0, 880, 840});
  CHECK(panels[2].height < 1.3 * panels[2].width);
}

}  // namespace mlpviz
