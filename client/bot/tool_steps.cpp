#include "client/bot/tool_steps.hpp"

#include <algorithm>
#include <cstdint>

#include "common/sim/aiming.hpp"
#include "common/sim/flight.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

// A command that went unheard or found no consent is given again this often.
constexpr Ticks kPatience = kTicksPerSecond;

Place shoulder_of(const Runner& runner) {
  return {runner.body.street, runner.body.position - Vec2{{}, tuning::kShoulderHeight}};
}

Aim aim_towards(Vec2 offset) {
  const auto steps = [](Fixed tiles) {
    const int nearest = (limit(tiles, 100_fx) * Aim::kStepsPerTile + 0.5_fx).floor();
    return static_cast<std::int8_t>(std::clamp<int>(nearest, -Aim::kFurthest, Aim::kFurthest));
  };
  const Aim aim{steps(offset.x), steps(offset.y)};
  return aim == Aim{} ? Aim{0, 1} : aim;
}

// From the shoulder to where a shot would meet the first potion that the striker has noticed.
std::optional<Vec2> lead_potion(const Viewpoint& view) {
  const Runner& me = view.now.runner(view.role);
  for (const auto& [id, potion] : view.now.spawned.projectiles) {
    if (potion.kind == ProjectileKind::Shot) continue;
    if (view.noticed.spawned.projectiles.find(id) == nullptr) continue;
    for (Ticks ahead = 1; ahead < tuning::kShotFlight.life; ++ahead) {
      const auto there =
          view.world.seen_from(me.body.street, place_at(potion, view.now.tick + 1 + ahead));
      if (!there) break;
      const auto time = time_to_reach(ProjectileKind::Shot, *there - muzzle_of(me).position);
      if (time && *time <= Fixed::from_int(ahead)) return *there - shoulder_of(me).position;
    }
  }
  return std::nullopt;
}

std::optional<Vec2> way_to_sight(const Sight& sight, const Viewpoint& view) {
  if (sight.is_potion) return lead_potion(view);
  const auto way =
      way_to(view.world, view.now, shoulder_of(view.now.runner(view.role)), sight.landmark);
  return way ? std::optional{*way - Vec2{{}, sight.height}} : std::nullopt;
}

}  // namespace

bool ToolSteps::run(const RouteStep& step, const Viewpoint& view, Ticks ticks, Intent& intent) {
  const Tool& tool = view.now.runner(view.role).tool;
  if (step.verb == Verb::Aim) {
    take_aim(step, view);
    return true;
  }
  if (step.verb == Verb::Point) {
    aim_ = step.aim;
    return true;
  }
  if (step.verb == Verb::Choose) {
    if (tool.potion == step.potion) return true;
    if (ticks % kPatience == 0) intent.command = Command::CyclePotion;
    return false;
  }
  if (step.verb == Verb::Trade) {
    if (ticks == 0) role_before_trade_ = view.role;
    if (view.role != role_before_trade_) return true;
    if (ticks % kPatience == 0 && !tool.offers_trade()) intent.command = Command::TradeRoles;
    return false;
  }
  return send(step, view, ticks);
}

void ToolSteps::complete(const Viewpoint& view, Intent& intent) {
  if (sight_ && sight_->direction) {
    intent.stick = *sight_->direction;
    aim_ = {};
  } else if (const auto way = sight_ ? way_to_sight(*sight_, view) : std::nullopt) {
    aim_ = aim_towards(*way);
  }
  if (holds_tool_) intent.held |= bit(Button::Tool);
  intent.aim = aim_;
}

void ToolSteps::take_aim(const RouteStep& step, const Viewpoint& view) {
  if (step.sight) sight_ = step.sight;
  if (!sight_) sight_ = Sight{.direction = Stick{}};
  // Until there is something to aim at, straight ahead.
  aim_ = {static_cast<std::int8_t>(view.now.runner(view.role).facing * Aim::kFurthest), 0};
  holds_tool_ = true;
}

bool ToolSteps::send(const RouteStep& step, const Viewpoint& view, Ticks ticks) {
  if (ticks == 0) take_aim(step, view);
  const Tool& tool = view.now.runner(view.role).tool;
  if (!holds_tool_) {
    if (!tool.is_aiming()) sight_.reset();
    return !sight_;
  }
  const bool is_ready =
      tool.is_aiming() && !within(tuning::kToolCooldown, tool.sent_at, view.now.tick + 1);
  if (is_ready && sight_ && (!sight_->is_potion || lead_potion(view))) holds_tool_ = false;
  return false;
}

}  // namespace handfast
