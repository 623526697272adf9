#include "core/scene/theme.h"

#include <algorithm>
#include <cmath>

namespace mlpviz {
namespace {

constexpr Color rgb(unsigned hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex)};
}

std::vector<Color> palette(std::initializer_list<unsigned> hexes) {
  std::vector<Color> colors(hexes.size());
  std::transform(hexes.begin(), hexes.end(), colors.begin(), rgb);
  return colors;
}

}  // namespace

Color mixed(Color from, Color to, double share) {
  const double bounded = share > 0 ? std::min(share, 1.0) : 0;
  const auto mix = [bounded](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(std::lround(a + bounded * (b - a)));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue),
          mix(from.alpha, to.alpha)};
}

Color legible_on(Color fill) {
  return rgb(0.3 * fill.red + 0.59 * fill.green + 0.11 * fill.blue > 140 ? 0x141414 : 0xffffff);
}

Color Theme::ramp(double share) const {
  return share < 0.5 ? mixed(ramp_colors[0], ramp_colors[1], 2 * share)
                     : mixed(ramp_colors[1], ramp_colors[2], 2 * share - 1);
}

Stroke Theme::line(Color color, std::size_t index, double width) const {
  static const std::vector<std::vector<double>> kDashes{{}, {9, 5}, {2, 4}, {11, 4, 2, 4}, {18, 6}};
  return {color, width, kDashes[greyscale ? index % kDashes.size() : 0]};
}

Stroke Theme::weight(double value, double width, double strength) const {
  Stroke stroke{tint(value < 0 ? negative : positive, strength), width};
  if (greyscale && value < 0) stroke.dashes = {4 + width, 3 + 1.3 * width};
  return stroke;
}

const Theme& light_theme() {
  static const Theme theme{
      .background = rgb(0xffffff),
      .ink = rgb(0x1d2433),
      .muted = rgb(0x667085),
      .faint = rgb(0xc5cad6),
      .grid = rgb(0xe6e9ef),
      .positive = rgb(0x344054),
      .negative = rgb(0xb5651d),
      .output = rgb(0xe07b00),
      .neuron_colors =
          palette({0x0e9aa7, 0xc2408f, 0x6f52d9, 0x5c940d, 0x2468d6, 0x96602e, 0xd9485f, 0x4f6d7a}),
      .series_colors = palette({0xd5362b, 0x0072b2, 0x009e73, 0xc99a00, 0x7e4fc9, 0x22a7c9, 0xd0559f,
                                0x8a5a2b, 0x55627a, 0x7aa211, 0xf07c2e, 0x2b3a9e}),
      .ramp_colors = {rgb(0xfbf6d5), rgb(0x6cc3b9), rgb(0x2a5a9e)}};
  return theme;
}

const Theme& dark_theme() {
  static const Theme theme{
      .background = rgb(0x12161f),
      .ink = rgb(0xeef1f6),
      .muted = rgb(0x9ba6b9),
      .faint = rgb(0x465063),
      .grid = rgb(0x262d3b),
      .positive = rgb(0xc5d0e2),
      .negative = rgb(0xe39a55),
      .output = rgb(0xffa733),
      .neuron_colors =
          palette({0x2fc6d4, 0xf072bd, 0xa693ff, 0x94cf45, 0x66a3ff, 0xd1a074, 0xff8595, 0x94b4c2}),
      .series_colors = palette({0xff6b5e, 0x4aaef0, 0x2ecc9a, 0xebc033, 0xb28dff, 0x62dcf0, 0xf58cc8,
                                0xc79a6b, 0xa3b0c7, 0xaed644, 0xff9d5c, 0x7f8cff}),
      .ramp_colors = {rgb(0x1c2447), rgb(0x23858a), rgb(0xe4e38a)}};
  return theme;
}

const Theme& print_theme() {
  static const Theme theme{.background = rgb(0xffffff),
                           .ink = rgb(0x000000),
                           .muted = rgb(0x505050),
                           .faint = rgb(0xb0b0b0),
                           .grid = rgb(0xe4e4e4),
                           .positive = rgb(0x000000),
                           .negative = rgb(0x505050),
                           .output = rgb(0x000000),
                           .neuron_colors = palette({0x202020, 0x585858}),
                           .series_colors = palette({0x404040, 0x000000, 0x686868}),
                           .ramp_colors = {rgb(0xfafafa), rgb(0xb4b4b4), rgb(0x5c5c5c)},
                           .greyscale = true};
  return theme;
}

Theme theme_for(const PictureOptions& pictures) {
  const ThemeName name = pictures.theme;
  Theme theme = name == ThemeName::dark    ? dark_theme()
                : name == ThemeName::print ? print_theme()
                                           : light_theme();
  theme.transparent = pictures.background == Background::none;
  return theme;
}

}  // namespace mlpviz
