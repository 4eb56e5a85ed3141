#pragma once

#include "common/sim/tick.hpp"

namespace handfast {

// Stands give and take lanterns, and ledges of light come and go. A ledge is a thin floor, so it
// cannot close on a body. It outlasts the light, so a wrong guess at the partner drops nobody.
void shine_lanterns(const TickContext& tick);

}  // namespace handfast
