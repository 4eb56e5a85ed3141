#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "client/bot/condition.hpp"
#include "client/bot/pilot.hpp"
#include "common/base/result.hpp"

// docs/routes.md describes the language.

namespace handfast {

enum class Verb : std::uint8_t {
  RunTo,
  RunPast,
  Steer,
  Jump,
  Hold,
  Release,
  Tap,
  Wait,
  WaitFor,
  WaitUntil,
  Respawn,
  OfferOnCue,
};

struct RouteStep {
  int line = 0;
  std::string text;  // as written
  Verb verb = Verb::Wait;
  Landmark target;
  std::optional<Stick> stick;
  Button button = Button::Jump;
  Ticks ticks = 0;
  Ticks more_ticks = 0;  // each attempt of a drill adds a seeded share of these two
  Fixed more_tiles;
  Condition condition;
};

using Script = std::array<std::vector<RouteStep>, kSeats>;  // by role

struct Route {
  std::string source;  // for messages
  std::string start;   // a checkpoint's name
  std::vector<RouteStep> goals;
  // One, or for a drill one for each kind of attempt.
  std::vector<Script> scripts;
  Ticks period = 0;  // of a drill's attempts

  [[nodiscard]] bool is_drill() const { return period > 0; }
};

[[nodiscard]] Result<Route> parse_route(std::string_view text, std::string source);
[[nodiscard]] Result<Route> load_route(const std::filesystem::path& path);

// Whether everything that the route names is in this world.
[[nodiscard]] Result<> check_route(const Route& route, const World& world);

bool reached_goal(const Route& route, const World& world, const State& state);

// Follows the steps of whichever role its seat has. It sees its partner 200 ms late. Only a
// drill uses the seed, which both pilots must share.
std::unique_ptr<Pilot> make_route_pilot(Route route, std::uint64_t seed);

}  // namespace handfast
