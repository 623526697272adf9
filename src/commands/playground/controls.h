// What a page's controls offer and show.
#pragma once

#include "commands/playground/hand_weights.h"
#include "commands/playground/session.h"

namespace mlpviz {

// The names that --controls takes.
Names control_names();

Json weight_json(const NamedWeight& weight);

Json controls_json(const Catalogue& catalogue, const Session& session, const Network& network,
                   const PictureOptions& looks);

}  // namespace mlpviz
