#include "client/bot/route.hpp"

#include <algorithm>

#include "client/bot/drill.hpp"
#include "client/bot/script_pilot.hpp"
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
  const Object* start = world.find_object(route.start);
  if (start == nullptr || start->kind != ObjectClass::Checkpoint) {
    return fail(route.source + ": the world has no checkpoint named '" + route.start + "'");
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
  return std::make_unique<ScriptPilot>(std::move(route.scripts.front()));
}

bool reached_goal(const Route& route, const World& world, const State& state) {
  return std::ranges::all_of(route.goals, [&](const RouteStep& goal) {
    return holds(goal.condition, {world, state, state});
  });
}

}  // namespace handfast
