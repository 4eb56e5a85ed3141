#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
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
  Command,
  OfferOnCue,
  Aim,
  Lob,
  Kick,
  Choose,
  Trade,
};

// What a runner aims at: a direction, the partner's potion in the air, or else a landmark.
struct Sight {
  std::optional<Stick> direction;
  bool is_potion = false;
  Landmark landmark;
  Fixed height;  // above the landmark's foot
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
  Command command = Command::None;
  std::optional<Sight> sight;
  Potion potion = Potion::Fire;
};

using Script = std::array<std::vector<RouteStep>, kSeats>;  // by the role that each begins in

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

// Follows the steps of whichever role its seat has at first. It sees its partner 200 ms late. Only
// a drill uses the seed, which both pilots must share.
std::unique_ptr<Pilot> make_route_pilot(Route route, std::uint64_t seed);

}  // namespace handfast
