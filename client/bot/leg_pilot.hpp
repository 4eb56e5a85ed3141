#pragma once

#include <memory>

#include "client/bot/route.hpp"

namespace handfast {

// Plays a route's legs in turn, beginning with the one from the room's checkpoint. Between two, it
// meets its partner at the checkpoint. After a restart of the server, or of the section if the
// route has retries, it plays the leg again.
std::unique_ptr<Pilot> make_leg_pilot(Route route);

}  // namespace handfast
