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
               settings.output, settings.record, settings.explanation));
}

// Declares the settings of one group, which the same commands take unless a setting says otherwise.
struct Declare {
  Group group;
  Commands commands;

  // A setting that is one field, which may be optional. `usual` words a default that is no fixed value.
  template <class Part, class Field, class Value>
  Setting operator()(const std::string& flag, Field Part::* field, const parsers::Parser<Value>& parser,
                     const std::string& help, const std::string& usual = "") const {
    const auto parse = [field, read = parser.read](const Json& json) -> Assignment {
      return [field, value = read(json)](Settings& settings) { part_of<Part>(settings).*field = value; };
    };
    const auto write = [field, parser](const Settings& settings) {
      return parser.json_of(part_of<Part>(settings).*field);
    };
    Setting setting = (*this)(flag, parser.placeholder, parser.form, parse, write, help);
    setting.words = parser.words;
    setting.usual = usual;
    setting.whole_numbers =
        std::is_same_v<Value, std::uint64_t> || std::is_same_v<Value, std::vector<std::size_t>>;
    return setting;
  }

  Setting operator()(const std::string& flag, const std::string& placeholder, Form form,
                     const decltype(Setting::parse)& parse, const decltype(Setting::write)& write,
                     const std::string& help) const {
    return {flag, replaced(flag, "-", "_"), group, commands, form, placeholder, {}, help, "", parse, write};
  }
};

}  // namespace mlpviz
