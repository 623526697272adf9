// Values for CBOR: a struct is the list of its `fields`, and floats are binary.
#pragma once

#include <concepts>
#include <cstring>
#include <nlohmann/json.hpp>
#include <tuple>

#include "io/files/json.h"
#include "mlpviz/network.h"

namespace mlpviz {

template <class Value, class Type>
concept Is = std::same_as<std::remove_const_t<Value>, Type>;

// A change here needs a new version of the saved state.
auto fields(Is<Matrix> auto& its) { return std::tie(its.rows, its.columns, its.values); }
auto fields(Is<Layer> auto& its) { return std::tie(its.activation, its.weights, its.biases); }
auto fields(Is<Network> auto& its) { return std::tie(its.layers); }

template <class Value>
concept IsPlain = std::is_scalar_v<Value> || Is<Value, std::string> || Is<Value, Json> ||
                  requires { typename Value::mapped_type; };

template <class Value>
concept IsOptional = requires(Value value) { value.has_value(); };

template <class Value>
Json packed(const Value& value) {
  if constexpr (IsPlain<Value>) {
    return value;
  } else if constexpr (std::same_as<Value, std::vector<float>>) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(value.data());
    return Json::binary(std::vector(bytes, bytes + value.size() * sizeof(float)));
  } else if constexpr (IsOptional<Value>) {
    return value ? packed(*value) : Json();
  } else {
    Json list = Json::array();
    if constexpr (std::ranges::range<Value>) {
      for (const auto& item : value) list.push_back(packed(item));
    } else {
      std::apply([&](const auto&... field) { (list.push_back(packed(field)), ...); }, fields(value));
    }
    return list;
  }
}

template <class Value>
void unpack(const Json& json, Value& value) {
  if constexpr (IsPlain<Value>) {
    json.get_to(value);
  } else if constexpr (std::same_as<Value, std::vector<float>>) {
    const auto& bytes = json.get_binary();
    value.resize(bytes.size() / sizeof(float));
    if (!value.empty()) std::memcpy(value.data(), bytes.data(), value.size() * sizeof(float));
  } else if constexpr (IsOptional<Value>) {
    if (!json.is_null()) unpack(json, value.emplace());
  } else if constexpr (std::ranges::range<Value>) {
    for (const Json& item : json) unpack(item, value.emplace_back());
  } else {
    std::size_t place = 0;
    std::apply([&](auto&... field) { (unpack(json.at(place++), field), ...); }, fields(value));
  }
}

}  // namespace mlpviz
