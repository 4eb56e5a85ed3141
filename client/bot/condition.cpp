#include "client/bot/condition.hpp"

#include "client/bot/wayfinding.hpp"
#include "common/sim/queries.hpp"

namespace handfast {
namespace {

constexpr Vec2 kNearEnough{0.75_fx, 1_fx};

std::optional<Vec2> way_along(const World& world, Place from, Place to,
                              std::optional<Seam> Street::*exit) {
  // Far enough to show the direction, and still within a Fixed.
  constexpr Fixed kFar = 20'000_fx;
  for (std::size_t crossed = 0; crossed < world.streets().size(); ++crossed) {
    if (from.street == to.street) return to.position - from.position;
    const auto& seam = world.street(from.street).*exit;
    if (!seam) break;
    from = {seam->to,
            {limit(from.position.x + seam->shift.x, kFar), from.position.y + seam->shift.y}};
  }
  return std::nullopt;
}

bool is_placed(const Condition& condition, const World& world, const State& state, Place place) {
  if (condition.predicate == Predicate::In) {
    return world.street(place.street).name == condition.landmark.name;
  }
  const auto way = way_to(world, state, place, condition.landmark);
  if (!way) return false;
  switch (condition.predicate) {
    case Predicate::At: return abs(way->x) <= kNearEnough.x && abs(way->y) <= kNearEnough.y;
    case Predicate::Past: return way->x <= Fixed{};
    case Predicate::Before: return way->x >= Fixed{};
    case Predicate::Above: return way->y >= Fixed{};
    case Predicate::Below: return way->y < Fixed{};
    default: return false;
  }
}

bool holds_for_runner(const Condition& condition, const Viewpoint& view, Role role) {
  const State& state = role == view.role ? view.now : view.noticed;
  const Runner& runner = state.runner(role);
  const Body& body = runner.body;
  if (runner.motion == Motion::Fallen) return false;
  switch (condition.predicate) {
    case Predicate::Standing: return body.on_ground();
    case Predicate::Still: return body.on_ground() && abs(body.velocity.x) < 0.005_fx;
    case Predicate::Airborne: return !body.on_ground();
    case Predicate::Falling: return !body.on_ground() && body.velocity.y > Fixed{};
    case Predicate::Offering: return runner.hand.offered;
    case Predicate::Kneeling: return runner.hand.kneel != Kneel::No;
    case Predicate::Climbing:
      return runner.motion == Motion::OnLadder || runner.motion == Motion::OnLedge ||
             runner.motion == Motion::Mantling;
    case Predicate::Sliding: return runner.motion == Motion::WallSliding;
    case Predicate::Hurt: return runner.wounds > 0;
    case Predicate::Downed: return runner.motion == Motion::Downed;
    default: return is_placed(condition, view.world, state, body.place());
  }
}

bool holds_for_hands(Predicate predicate, const Link& link) {
  if (predicate == Predicate::Apart) return link.grip == Grip::None;
  if (link.wind_up != WindUp::None) return false;
  return (predicate == Predicate::Joined && link.grip == Grip::Joined) ||
         (predicate == Predicate::Hanging && link.grip == Grip::Hanging) ||
         (predicate == Predicate::Carrying && link.grip == Grip::Carrying);
}

bool holds_for_enemy(Predicate predicate, const Viewpoint& view, EntityId id) {
  const Enemy* enemy = view.noticed.enemies.find(id);
  if (enemy == nullptr) return false;
  const auto to_me = offset_between(view.world, enemy->body, view.now.runner(view.role).body);
  const int looks = to_me && enemy->act != Act::Turning ? sign(to_me->x) * enemy->facing : 0;
  switch (predicate) {
    case Predicate::Wounded: return enemy->wounds > Fixed{};
    case Predicate::WindingUp: return enemy->act == Act::WindingUp;
    case Predicate::Recovering: return enemy->act == Act::Recovering;
    case Predicate::Open: return enemy->act == Act::Open;
    case Predicate::FacingMe: return looks > 0;
    case Predicate::FacingAway: return looks < 0;
    default: return false;
  }
}

bool holds_for_object(const Condition& condition, const Viewpoint& view) {
  const Object* object = view.world.find_object(condition.object);
  if (object == nullptr) return false;
  // A switch is as likely the partner's doing as one's own.
  const Device device = view.noticed.devices.get(object->id);
  switch (condition.predicate) {
    case Predicate::On: return device.on;
    case Predicate::Off: return !device.on;
    case Predicate::Broken: return device.broke_at != kNever;
    case Predicate::Wounded:
    case Predicate::WindingUp:
    case Predicate::Recovering:
    case Predicate::Open:
    case Predicate::FacingMe:
    case Predicate::FacingAway: return holds_for_enemy(condition.predicate, view, object->id);
    default:
      return is_placed(condition, view.world, view.now, locate(view.world, view.now, *object));
  }
}

}  // namespace

bool holds(const Condition& condition, const Viewpoint& view) {
  const auto for_role = [&](Role role) { return holds_for_runner(condition, view, role); };
  switch (condition.subject) {
    case Subject::Me: return for_role(view.role);
    case Subject::Partner: return for_role(other(view.role));
    case Subject::Both: return for_role(Role::Alchemist) && for_role(Role::Striker);
    case Subject::Alchemist: return for_role(Role::Alchemist);
    case Subject::Striker: return for_role(Role::Striker);
    case Subject::Hands: return holds_for_hands(condition.predicate, view.noticed.link);
    case Subject::Object: return holds_for_object(condition, view);
  }
  return false;
}

std::optional<Vec2> way_to(const World& world, const State& state, Place from,
                           const Landmark& landmark) {
  const Object* object = world.find_object(landmark.name);
  if (object == nullptr) return std::nullopt;
  Place to = locate(world, state, *object);
  to.position.x += landmark.further;
  const auto onwards = way_along(world, from, to, &Street::at_end);
  const auto back = way_along(world, from, to, &Street::at_start);
  if (!onwards && !back) return way_through_city(world, from, to);
  return onwards && (!back || abs(onwards->x) <= abs(back->x)) ? onwards : back;
}

}  // namespace handfast
