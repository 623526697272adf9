// Settings that exclude each other.
#pragma once

#include "commands/settings/choices.h"

namespace mlpviz {

// Some settings exclude each other, like `formula` and `data`. Drops those that a rival of a higher rank
// displaces, and refuses rivals of one rank.
void drop_displaced(Choices& choices);

}  // namespace mlpviz
