// When a setting has no effect on a run, and why.
#pragma once

#include <string_view>

#include "core/model/settings.h"

// Why a setting has no effect on a run; empty where it has one. See WhyUnused in setting.h.
namespace mlpviz::unused {

std::string_view without_a_table_file(const Settings& settings, const Dataset& dataset);
std::string_view without_gaps(const Settings& settings, const Dataset& dataset);
std::string_view without_drawn_points(const Settings& settings, const Dataset& dataset);
std::string_view without_chance_in_the_data(const Settings& settings, const Dataset& dataset);
std::string_view under_given_weights(const Settings& settings, const Dataset& dataset);
std::string_view without_a_layer_for_it(const Settings& settings, const Dataset& dataset);
std::string_view without_drawn_weights(const Settings& settings, const Dataset& dataset);
std::string_view without_a_velocity(const Settings& settings, const Dataset& dataset);
std::string_view without_a_sigmoid(const Settings& settings, const Dataset& dataset);
std::string_view in_a_full_batch(const Settings& settings, const Dataset& dataset);
std::string_view under_chosen_epochs(const Settings& settings, const Dataset& dataset);
std::string_view without_a_video(const Settings& settings, const Dataset& dataset);
std::string_view without_the_activations_view(const Settings& settings, const Dataset& dataset);

}  // namespace mlpviz::unused
