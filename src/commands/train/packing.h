// The state of runs as values for CBOR: a struct is the list of its fields, and floats are binary.
#pragma once

#include <concepts>
#include <cstring>
#include <nlohmann/json.hpp>
#include <tuple>

#include "core/train/many_runs.h"
#include "core/train/recording.h"
#include "io/files/json.h"

namespace mlpviz {

// What a run had at its last save.
struct SavedRun {
  TrainerState trainer;
  std::vector<Score> logged;  // the first rows of the log, in which the diagnosis of another limit may look
};

namespace packing {

template <class Value, class Type>
concept Is = std::same_as<std::remove_const_t<Value>, Type>;

// A change here needs a new version of the state.
auto fields(Is<Matrix> auto& its) { return std::tie(its.rows, its.columns, its.values); }
auto fields(Is<Layer> auto& its) { return std::tie(its.activation, its.weights, its.biases); }
auto fields(Is<Network> auto& its) { return std::tie(its.layers); }
auto fields(Is<Metrics> auto& its) { return std::tie(its.error, its.sse, its.max_error, its.accuracy); }
auto fields(Is<Score> auto& its) { return std::tie(its.epoch, its.train, its.test, its.validation); }
auto fields(Is<Snapshot> auto& its) { return std::tie(its.score, its.network); }
auto fields(Is<BestEpoch> auto& its) { return std::tie(its.epoch, its.error, its.network); }
auto fields(Is<RunState> auto& its) {
  return std::tie(its.network, its.memory, its.epoch, its.position, its.status, its.best);
}
auto fields(Is<GeometricSchedule> auto& its) { return std::tie(its.density, its.least_gap, its.next); }
auto fields(Is<History> auto& its) { return std::tie(its.outcome.trend, its.curve, its.path); }
auto fields(Is<Recording> auto& its) { return std::tie(its.history, its.checkpoints, its.whole); }
auto fields(Is<TrainerState> auto& its) {
  return std::tie(its.run, its.ahead, its.recording, its.curve, its.path);
}
auto fields(Is<SavedRun> auto& its) { return std::tie(its.trainer, its.logged); }
auto fields(Is<RunInFlight> auto& its) {
  return std::tie(its.run.state, its.run.ahead, its.round_end, its.errors, its.trend);
}

template <class Value>
concept Optional = requires(Value value) { value.has_value(); };

}  // namespace packing

template <class Value>
Json packed(const Value& value) {
  if constexpr (std::is_scalar_v<Value>) {
    return value;
  } else if constexpr (std::same_as<Value, std::vector<float>>) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(value.data());
    return Json::binary(std::vector(bytes, bytes + value.size() * sizeof(float)));
  } else if constexpr (packing::Optional<Value>) {
    return value ? packed(*value) : Json();
  } else {
    Json list = Json::array();
    if constexpr (std::ranges::range<Value>) {
      for (const auto& item : value) list.push_back(packed(item));
    } else {
      std::apply([&](const auto&... field) { (list.push_back(packed(field)), ...); }, packing::fields(value));
    }
    return list;
  }
}

template <class Value>
void unpack(const Json& json, Value& value) {
  if constexpr (std::is_scalar_v<Value>) {
    json.get_to(value);
  } else if constexpr (std::same_as<Value, std::vector<float>>) {
    const auto& bytes = json.get_binary();
    value.resize(bytes.size() / sizeof(float));
    if (!value.empty()) std::memcpy(value.data(), bytes.data(), value.size() * sizeof(float));
  } else if constexpr (packing::Optional<Value>) {
    if (!json.is_null()) unpack(json, value.emplace());
  } else if constexpr (std::ranges::range<Value>) {
    for (const Json& item : json) unpack(item, value.emplace_back());
  } else {
    std::size_t place = 0;
    std::apply([&](auto&... field) { (unpack(json.at(place++), field), ...); }, packing::fields(value));
  }
}

}  // namespace mlpviz
