// Shorthand for declarations.cc, which ties each flag to its field.
#pragma once

#include <type_traits>

#include "commands/settings/setting.h"
#include "io/store/value_parsers.h"

namespace mlpviz {

// The part of the settings that has this type.
template <class Part, class Whole>
auto& part_of(Whole& settings) {
  using Own =
      std::conditional_t<std::is_same_v<Part, NetworkOptions>, NetworkSettings,
                         std::conditional_t<std::is_same_v<Part, PictureOptions>, PictureSettings, Part>>;
  return std::get<std::conditional_t<std::is_const_v<Whole>, const Own&, Own&>>(
      std::tie(settings.data, settings.data.format, settings.network, settings.learning, settings.pictures,
               settings.output, settings.remarks, settings.explanation));
}

// Declares the settings of one group, which the same commands take unless a setting says otherwise.
struct Declare {
  Group group;
  Commands commands;

  // A setting that is one field, which may be optional.
  template <class Part, class Field, class Value>
  Setting operator()(const std::string& flag, Field Part::*field, const parsers::Parser<Value>& kind,
                     const std::string& help) const {
    const auto read = [field, read_value = kind.read](const Json& value, Settings& settings) {
      part_of<Part>(settings).*field = read_value(value);
    };
    const auto write = [field, kind](const Settings& settings) {
      return kind.json_of(part_of<Part>(settings).*field);
    };
    Setting setting = (*this)(flag, kind.placeholder, kind.form, read, write, help);
    setting.words = kind.words;
    setting.whole_numbers =
        std::is_same_v<Value, std::uint64_t> || std::is_same_v<Value, std::vector<std::size_t>>;
    return setting;
  }

  Setting operator()(std::string flag, std::string placeholder, Form form, decltype(Setting::read) read,
                     decltype(Setting::write) write, std::string help) const {
    std::string key = flag;
    std::replace(key.begin(), key.end(), '-', '_');
    return {std::move(flag), std::move(key),  group,           commands, form, std::move(placeholder), {},
            std::move(help), std::move(read), std::move(write)};
  }
};

}  // namespace mlpviz
