#pragma once

#include <string_view>

#include "client/bot/route.hpp"
#include "common/sim/events.hpp"
#include "tests/testkit/testkit.hpp"

// Between the kit's words and the game's own types. What is unknown throws, with the nearest name.

namespace handfast::test {

// Empty for a number that is no kind.
std::string_view event_name(EventKind kind);
EventKind event_named(std::string_view name);
Command command_named(std::string_view name);
Seat seat_numbered(int number);

// Lines of a route, made whole and checked against the world. `source` is for messages.
Route route_of_lines(const World& world, const std::string& lines, const std::string& source);

testkit::Event described(const World& world, const Event& event);
testkit::State described(std::shared_ptr<const World> world, const State& state);

}  // namespace handfast::test
