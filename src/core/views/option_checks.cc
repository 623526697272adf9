#include "core/views/option_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/model/limits.h"
#include "core/model/parameter_names.h"
#include "core/views/common/frame_layout.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

bool heeds(const View& view, std::string_view option) {
  return std::ranges::contains(split(view.heeds, " "), option);
}

Obstacle unheeded(std::string_view option, const std::vector<const View*>& shown) {
  if (std::ranges::any_of(shown, [&](const View* view) { return heeds(*view, option); })) return std::nullopt;
  Names others;
  for (const View& view : all_views())
    if (heeds(view, option)) others.emplace_back(view.name);
  return fmt::format("it has no effect unless --views has {}", listed(others, "or"));
}

Names axis_names() {
  Names names;
  for (const View& view : all_views()) {
    for (const std::string_view name : split(view.heeds, " "))
      if (!name.empty() && !name.starts_with("--") && !std::ranges::contains(names, name))
        names.emplace_back(name);
  }
  return names;
}

std::string axis_named(const std::string& name, const Coding& coding) {
  if (std::ranges::contains(axis_names(), name)) return name;
  const Names columns = coding.image ? Names() : column_names(coding);
  if (coding.inputs.size() <= 2 && columns.size() >= 2 && (name == columns[0] || name == columns[1]))
    return name == columns[0] ? "x" : "y";
  return lowercase(name);
}

Obstacle range_fault(const std::string& axis, Interval range, const PictureOptions& pictures,
                     const std::vector<const View*>& shown) {
  const Names names = axis_names();
  if (!std::ranges::contains(names, axis))
    return fmt::format("there is no axis '{}'.{} The axes are {}", axis, suggestion(axis, names),
                       listed(names, "and"));
  if (const Obstacle reason = unheeded(axis, shown)) return fmt::format("{}: {}", axis, *reason);
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  if (!(size < 1e30 && range.length() > 1e-9 * size && range.length() > 1e-30))
    return axis + " needs two finite ends that lie apart, with the low one first";
  if (range.low <= 0 && (axis == "gradient" || (axis == "error" && pictures.error_axis == AxisKind::log)))
    return axis + " has a log scale, which must begin above 0";
  if (axis == "accuracy" && range.high > 1.5) return "accuracy is a share, such as 0.8..1";
  return std::nullopt;
}

Obstacle plane_fault(const Names& plane, const Network& network) {
  if (plane.size() != 2 || lowercase(plane[0]) == lowercase(plane[1]))
    return "two different weights are needed, such as w1_1_1,b1_1";
  const Names names = parameter_names(network);
  for (const std::string& name : plane) {
    if (!std::ranges::contains(names, lowercase(name)))
      return fmt::format(
          "the network has no weight '{}'. Its weights are wLAYER_NEURON_INPUT and its biases "
          "bLAYER_NEURON, from {} to {}",
          name, names.front(), names.back());
  }
  return std::nullopt;
}

Obstacle text_scale_fault(const PictureOptions& pictures, const Subject& subject,
                          const std::vector<const View*>& shown) {
  if (!(pictures.text_scale >= kLeastTextScale && pictures.text_scale <= kMostTextScale))
    return fmt::format("it must be from {} to {}", kLeastTextScale, kMostTextScale);
  FrameContents contents{{{}}};
  for (const View* view : shown) contents.own.front().push_back(view->hint(subject));
  return lack_of_room(pictures, contents);
}

}  // namespace

std::vector<OptionFault> take_faulty_options(PictureOptions& pictures, const Subject& subject) {
  const std::vector<const View*> shown = applicable_views(views_for(pictures.views, subject), subject);
  std::vector<OptionFault> faults;
  const auto is_faulty = [&](const std::string& option, const Obstacle& reason) {
    if (reason) faults.push_back({option, *reason});
    return reason.has_value();
  };
  const auto is_unheeded = [&](const std::string& option) {
    return is_faulty(option, unheeded("--" + option, shown));
  };
  if (pictures.error_axis && is_unheeded("error-axis")) pictures.error_axis.reset();
  if (pictures.notation && is_unheeded("notation")) pictures.notation.reset();
  if (pictures.layer && is_unheeded("layer")) pictures.layer.reset();
  if (!pictures.plane.empty() &&
      (is_unheeded("plane") || is_faulty("plane", plane_fault(pictures.plane, subject.network))))
    pictures.plane.clear();
  std::erase_if(pictures.ranges, [&](const auto& range) {
    return is_faulty(
        "range", range_fault(axis_named(range.first, subject.dataset.coding), range.second, pictures, shown));
  });
  if (pictures.text_scale != 1 && is_faulty("text-scale", text_scale_fault(pictures, subject, shown)))
    pictures.text_scale = 1;
  return faults;
}

std::map<std::string, Interval> ranges_by_axis(const PictureOptions& pictures, const Coding& coding) {
  std::map<std::string, Interval> ranges;
  for (const auto& [name, range] : pictures.ranges) ranges[axis_named(name, coding)] = range;
  return ranges;
}

}  // namespace mlpviz
