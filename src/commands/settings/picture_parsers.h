// How the settings of pictures are read and written.
#pragma once

#include "commands/settings/run_parsers.h"

namespace mlpviz::parsers {

inline Parser<std::string> title() {
  const auto read = [](const Json& value) {
    std::string text = filled_text_in(value);
    if (text.size() > kMostTitleBytes) refuse("the limit is {} bytes", grouped_text(kMostTitleBytes));
    return text;
  };
  return {"TEXT", read, text("").write};
}

inline Parser<std::vector<Format>> formats() {
  auto kind = list_of(choice<Format>());
  kind.read = [read = kind.read](const Json& value) {
    std::vector<Format> chosen = read(value);
    for (const Format format : chosen) {
      if (std::ranges::count(chosen, format) > 1) refuse("'{}' is named twice", name_of(format));
    }
    return chosen;
  };
  return kind;
}

inline Parser<Sample> sample() {
  const Parser<std::uint64_t> number = count_or("cycle", 0, 1, kMostPatterns);
  const auto read = [number](const Json& value) {
    const std::uint64_t pattern = number.read(value);
    return pattern == 0 ? Sample{0, true} : Sample{static_cast<std::size_t>(pattern - 1), false};
  };
  const auto write = [number](const Sample& shown) {
    return number.write(shown.cycle ? 0 : shown.pattern + 1);
  };
  return {"N", read, write, number.words};
}

inline Assignment picture_size_in(const Json& value) {
  const std::vector<std::string> sides = items_in(value, "xX");
  if (sides.size() != 2) refuse("a width and a height are needed, like 1280x720");
  const auto width = static_cast<int>(count_in(sides[0], kLeastPictureSide, kMostPictureSide));
  const auto height = static_cast<int>(count_in(sides[1], kLeastPictureSide, kMostPictureSide));
  return [width, height](Settings& settings) {
    settings.pictures.width = width;
    settings.pictures.height = height;
  };
}

inline Json picture_size_json(const Settings& settings) {
  return fmt::format("{}x{}", settings.pictures.width, settings.pictures.height);
}

inline Parser<std::filesystem::path> video_file() {
  auto kind = path("FILE");
  kind.read = [](const Json& value) {
    std::filesystem::path file = path_in(filled_text_in(value));
    const std::string ending = lowercase(file.extension().string());
    if (ending != ".mp4" && ending != ".gif") refuse("'{}' does not end in .mp4 or .gif", file.string());
    return file;
  };
  return kind;
}

inline Parser<std::map<std::string, Interval>> axis_ranges() {
  const auto read = [](const Json& value) {
    std::map<std::string, Interval> ranges;
    for (const std::string& text : items_in(value)) {
      const std::size_t sign = text.rfind('=');
      if (sign == 0 || sign == text.npos) refuse("'{}' is not AXIS=LOW..HIGH, like x=-2..2", text);
      const std::string axis(trimmed(text.substr(0, sign)));
      if (!ranges.emplace(axis, interval_in(text.substr(sign + 1), "..")).second)
        refuse("'{}' is given twice", axis);
    }
    return ranges;
  };
  const auto write = [](const std::map<std::string, Interval>& ranges) {
    Json list = Json::array();
    for (const auto& [axis, range] : ranges)
      list.push_back(fmt::format("{}={}..{}", axis, exact_text(range.low), exact_text(range.high)));
    return list;
  };
  return {"AXIS=LOW..HIGH", read, write, {}, Form::repeatable};
}

}  // namespace mlpviz::parsers
