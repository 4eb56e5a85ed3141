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
  Press,
  Point,
  StartClock,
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
  Aim aim;
};

using Script = std::array<std::vector<RouteStep>, kSeats>;  // by the role that each begins in

// A stretch of a route that can be played from its checkpoint.
struct RouteLeg {
  std::string checkpoint;
  int line = 0;
};

struct Route {
  std::string source;  // for messages
  std::string start;   // a checkpoint's name
  std::vector<RouteStep> goals;
  // One for each leg, or in a drill for each kind of attempt.
  std::vector<Script> scripts;
  std::vector<RouteLeg> legs;  // the first is from the start
  Ticks period = 0;            // of a drill's attempts
  int retries = 0;             // how often bots that are stuck in one leg may restart its section

  [[nodiscard]] bool is_drill() const { return period > 0; }
};

[[nodiscard]] Result<Route> parse_route(std::string_view text, std::string source);
[[nodiscard]] Result<Route> load_route(const std::filesystem::path& path);

// Whether everything that the route names is in this world.
[[nodiscard]] Result<> check_route(const Route& route, const World& world);

// The legs from `first` until the pair stands at `last`'s checkpoint. If there is no such leg, it
// goes on to the route's goal.
Route legs_of(const Route& route, std::size_t first, std::size_t last);
// The same by checkpoints. An empty name is that end of the route.
[[nodiscard]] Result<Route> legs_between(const Route& route, std::string_view from,
                                         std::string_view to);

bool reached_goal(const Route& route, const World& world, const State& state);

// Follows the steps of whichever role its seat has at first. It sees its partner 200 ms late. Only
// a drill uses the seed, which both pilots must share.
std::unique_ptr<Pilot> make_route_pilot(Route route, std::uint64_t seed);

}  // namespace handfast
