#include "client/bot/route.hpp"

#include <algorithm>

#include "client/bot/drill.hpp"
#include "client/bot/leg_pilot.hpp"
#include "common/os/files.hpp"

namespace handfast {
namespace {

constexpr std::size_t kMaxRouteBytes = 1U << 20U;

Result<> check_step(const RouteStep& step, const World& world) {
  const Condition& condition = step.condition;
  const bool names_street = step.verb == Verb::WaitFor && condition.predicate == Predicate::In;
  if (names_street && !world.find_street(condition.landmark.name)) {
    return fail("the world has no street named '" + condition.landmark.name + "'");
  }
  for (const std::string& name : {step.target.name, step.sight.value_or(Sight{}).landmark.name,
                                  condition.object, names_street ? "" : condition.landmark.name}) {
    if (!name.empty() && world.find_object(name) == nullptr) {
      return fail("the world has no object named '" + name + "'");
    }
  }
  return {};
}

}  // namespace

Result<Route> load_route(const std::filesystem::path& path) {
  const auto text = os::read_text(path, kMaxRouteBytes);
  if (!text) return fail(text.error());
  return parse_route(*text, path.string());
}

Result<> check_route(const Route& route, const World& world) {
  for (const RouteLeg& leg : route.legs) {
    const Object* start = world.find_object(leg.checkpoint);
    if (start == nullptr || start->kind != ObjectClass::Checkpoint) {
      return fail(route.source + ":" + std::to_string(leg.line) +
                  ": the world has no checkpoint named '" + leg.checkpoint + "'");
    }
  }
  std::vector<RouteStep> steps = route.goals;
  for (const Script& script : route.scripts) {
    for (const auto& of_role : script) steps.insert(steps.end(), of_role.begin(), of_role.end());
  }
  for (const RouteStep& step : steps) {
    if (const auto sound = check_step(step, world); !sound) {
      return fail(route.source + ":" + std::to_string(step.line) + ": " + sound.error().message);
    }
  }
  return {};
}

std::unique_ptr<Pilot> make_route_pilot(Route route, std::uint64_t seed) {
  if (route.is_drill()) return make_drill_pilot(std::move(route), seed);
  return make_leg_pilot(std::move(route));
}

Route legs_of(const Route& route, std::size_t first, std::size_t last) {
  Route part{
      .source = route.source, .start = route.legs[first].checkpoint, .retries = route.retries};
  for (std::size_t leg = first; leg <= last && leg < route.legs.size(); ++leg) {
    part.legs.push_back(route.legs[leg]);
    part.scripts.push_back(leg < last ? route.scripts[leg] : Script{});
  }
  if (last >= route.legs.size()) part.goals = route.goals;
  return part;
}

Result<Route> legs_between(const Route& route, std::string_view from, std::string_view to) {
  if (route.is_drill()) return fail(route.source + ": a drill has no legs");
  const auto find = [&](std::string_view checkpoint, std::size_t leg) {
    while (leg < route.legs.size() && route.legs[leg].checkpoint != checkpoint) ++leg;
    return leg;
  };
  const std::size_t first = from.empty() ? 0 : find(from, 0);
  if (first == route.legs.size()) {
    return fail(route.source + ": it has no line 'leg: " + std::string{from} + "'");
  }
  const std::size_t last = find(to, first + 1);
  if (last == route.legs.size() && !to.empty()) {
    return fail(route.source + ": it has no later line 'leg: " + std::string{to} + "'");
  }
  return legs_of(route, first, last);
}

bool reached_goal(const Route& route, const World& world, const State& state) {
  return std::ranges::all_of(route.goals, [&](const RouteStep& goal) {
    return holds(goal.condition, {world, state, state});
  });
}

}  // namespace handfast
