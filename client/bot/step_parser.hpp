#pragma once

#include "client/bot/route.hpp"
#include "client/bot/words.hpp"

// The phrases of a route. route_parser.cpp reads the lines that hold them.

namespace handfast {

[[nodiscard]] Result<RouteStep> parse_step(Words& words);
// What follows "wait for".
[[nodiscard]] Result<RouteStep> parse_wait_for(Words& words);
// Such as "0.5 s", "12 ticks" or, for a drill to draw from, "10 to 30 ticks".
[[nodiscard]] Result<RouteStep> parse_timed(Verb verb, Words& words);

}  // namespace handfast
