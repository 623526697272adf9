// A student's own backpropagation, for sigmoid neurons and the squared error. It shares no code with mlpviz.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace mlpviz::testing {

struct Student {
  int digits = 17;        // of each number that is written down, and then used
  std::string slip = "";  // the name of a habit below

  double written(double value) const { return std::stod(fmt::format("{:.{}g}", value, digits)); }

  // The results of the first step of a sheet in JSON.
  nlohmann::json answers(const nlohmann::json& sheet) const {
    using Column = std::vector<double>;
    const nlohmann::json& old = sheet["layers"];
    const Column targets = sheet["steps"][0]["targets"];
    nlohmann::json step;
    std::vector<Column> signals{sheet["steps"][0]["inputs"].get<Column>()};
    for (std::size_t l = 0; l < old.size(); ++l) {
      Column outputs;
      for (std::size_t j = 0; j < old[l]["biases"].size(); ++j) {
        double sum = slip == "no bias" ? 0 : old[l]["biases"][j].get<double>();
        for (std::size_t i = 0; i < signals[l].size(); ++i)
          sum += old[l]["weights"][j][i].get<double>() * signals[l][i];
        step["sums"][l][j] = written(sum);
        outputs.push_back(written(1 / (1 + std::exp(-written(sum)))));
      }
      step["activations"][l] = outputs;
      signals.push_back(outputs);
    }

    Column passed_back;
    double squares = 0;
    for (std::size_t j = 0; j < targets.size(); ++j)
      squares += std::pow(passed_back.emplace_back(targets[j] - signals.back()[j]), 2);
    step["error"] = written(slip == "no half" ? squares : squares / 2);

    const double eta = slip == "no rate" ? 1 : sheet["learning"]["eta"].get<double>();
    for (std::size_t l = old.size(); l-- > 0;) {
      Column below(signals[l].size());
      for (std::size_t j = 0; j < passed_back.size(); ++j) {
        const double output = signals[l + 1][j];
        const bool forgets = slip == (l + 1 == old.size() ? "no output slope" : "no hidden slope");
        const double delta = written(passed_back[j] * (forgets ? 1 : output * (1 - output)));
        const auto moved = [&](double weight, double input) {
          return written(weight + (slip == "uphill" ? -eta : eta) * written(delta * input));
        };
        step["deltas"][l][j] = slip == "delta's sign" ? -delta : delta;
        step["layers"][l]["biases"][j] = moved(old[l]["biases"][j], 1);
        for (std::size_t i = 0; i < below.size(); ++i) {
          const double weight = old[l]["weights"][j][i];
          step["gradients"][l]["weights"][j][i] = -written(delta * signals[l][i]);
          step["layers"][l]["weights"][j][i] = moved(weight, signals[l][i]);
          below[i] += delta * (slip == "early update" ? moved(weight, signals[l][i]) : weight);
        }
      }
      passed_back = below;
    }
    return step;
  }
};

}  // namespace mlpviz::testing
