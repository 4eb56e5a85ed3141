#include "client/bot/companion.hpp"

#include <cstdint>
#include <memory>
#include <optional>

#include "client/bot/footwork.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/signals.hpp"
#include "common/sim/systems/pushing.hpp"

namespace handfast {
namespace {

constexpr Fixed kNear = 1.25_fx;   // it stops here
constexpr Fixed kApart = 2.25_fx;  // and sets off again here
constexpr Fixed kLostSight = 30_fx;
constexpr Ticks kPatience = 2 * kTicksPerSecond;  // without gaining ground
constexpr Ticks kBetweenRehearsals = 20;
constexpr Ticks kTimeToAim = 15;

Stick towards(int side) { return {static_cast<std::int8_t>(side * Stick::kFull), 0}; }

// One tick, as the companion sees it.
struct Sight {
  const World& world;
  const State& state;
  Seat seat = 0;
  const Runner& me;
  const Runner& partner;
  std::optional<Vec2> to_partner;

  [[nodiscard]] bool is_asked_for_a_hand() const { return partner.input.holds(Button::Hand); }
  [[nodiscard]] bool is_partner_below() const {
    return to_partner && to_partner->y > 2_fx && abs(to_partner->x) < 8_fx;
  }
  [[nodiscard]] bool is_partner_beside() const {
    return to_partner && partner.body.on_ground() && abs(to_partner->x) < 3_fx &&
           abs(to_partner->y) < 1_fx;
  }
};

// What lasts from tick to tick while it follows.
struct Trail {
  std::optional<Place> goal;  // where the partner last stood, so that it follows no fall
  bool is_running = false;
  std::optional<Stunt> stunt;
  Tick stunt_at = kNever;  // when it last looked for one
  Tick gained_at = kNever;
};

class Escort final : public Companion {
 public:
  void ask(Order order) override {
    order_ = order;
    was_thrown_ = false;
    trail_ = {};
  }
  [[nodiscard]] Order order() const override { return order_; }

  Intent decide(const World& world, const State& shown, Seat seat) override {
    const Runner& me = shown.runners[seat];
    const Runner& partner = shown.runners[other(seat)];
    const Sight sight{world, shown,   seat,
                      me,    partner, offset_between(world, me.body, partner.body)};
    take_stock(sight);
    Intent intent = act(sight);
    if (asks_to_restart(shown, partner) && !asks_to_restart(shown, me)) {
      intent.command = Command::RestartSection;
    } else if (partner.tool.offers_trade() && !me.tool.offers_trade()) {
      intent.command = Command::TradeRoles;
    }
    return intent;
  }

 private:
  void take_stock(const Sight& sight) {
    // A reload renumbers the streets.
    if (sight.seat != seat_ || &sight.world != world_) ask(order_);
    seat_ = sight.seat;
    world_ = &sight.world;

    if (sight.me.motion == Motion::Flying) {
      was_thrown_ = true;
    } else if (sight.is_partner_beside() || sight.me.motion == Motion::Fallen) {
      was_thrown_ = false;
    }
    if (order_ == Order::Throw && sight.partner.motion == Motion::Flying) order_ = Order::Stay;
  }

  Intent act(const Sight& sight) {
    const bool is_free = sight.state.link.grip == Grip::None && sight.me.motion != Motion::Fallen;
    const bool is_needed = sight.partner.motion == Motion::Downed;
    // Whoever was thrown somewhere is wanted there, and does not jump back down.
    const bool comes = order_ != Order::Stay && order_ != Order::HoldOn && !was_thrown_ &&
                       !(sight.is_asked_for_a_hand() && sight.is_partner_below());
    if (is_free && (comes || is_needed)) {
      const bool offers = is_needed || order_ == Order::Throw || sight.is_asked_for_a_hand();
      return follow(sight, offers ? bit(Button::Hand) : Buttons{});
    }
    trail_ = {};
    if (sight.state.link.grip != Grip::None) return go_along(sight);
    return order_ == Order::HoldOn ? hold_on(sight) : stay(sight);
  }

  [[nodiscard]] Intent go_along(const Sight& sight) const {
    const Link& link = sight.state.link;
    const Stick theirs = sight.partner.input.stick;
    Intent intent{.stick = {theirs.x, 0}, .held = bit(Button::Hand)};
    if (link.grip == Grip::Hanging) {
      intent.stick = {0, link.lead == sight.me.role ? std::int8_t{0} : std::int8_t{-Stick::kFull}};
    }
    if (order_ == Order::Throw && link.grip == Grip::Joined && link.wind_up == WindUp::None &&
        !within(kTimeToAim, link.since, sight.state.tick)) {
      const Stick up_and_ahead{towards(sight.partner.facing).x, -Stick::kFull};
      intent.stick = theirs != Stick{} ? theirs : up_and_ahead;
      intent.tapped = bit(Button::Throw);
    }
    return intent;
  }

  static Intent hold_on(const Sight& sight) {
    // A fresh press could pull a lever, so it takes hold only of a winch.
    const bool uses = sight.me.input.holds(Button::Use) ||
                      winch_to_turn(sight.world, sight.state, sight.me) != nullptr;
    return {.held = static_cast<Buttons>(bit(Button::Hand) | (uses ? bit(Button::Use) : 0))};
  }

  static Intent stay(const Sight& sight) {
    if (sight.me.motion == Motion::Flying) return {.stick = towards(sight.me.facing)};
    if (sight.me.motion == Motion::OnLedge) return {.stick = {0, -Stick::kFull}};
    if (!sight.is_asked_for_a_hand()) return {};
    Intent intent;
    if (sight.is_partner_below() || !sight.partner.body.on_ground())
      intent.held = bit(Button::Hand);
    if (sight.is_partner_below() && sight.me.hand.kneel == Kneel::No &&
        abs(sight.to_partner->x) > 0.5_fx &&
        is_way_plain(sight.world, sight.state, sight.me, sign(sight.to_partner->x))) {
      intent.stick = towards(sign(sight.to_partner->x));
    }
    return intent;
  }

  Intent follow(const Sight& sight, Buttons held) {
    const Runner& partner = sight.partner;
    if (partner.body.on_ground() && partner.motion != Motion::Fallen) {
      trail_.goal = partner.body.place();
    }
    if (!trail_.goal) return {.held = held};
    const auto there = sight.world.seen_from(sight.me.body.street, *trail_.goal);
    const Vec2 way = there ? *there - sight.me.body.position : Vec2{kLostSight, {}};

    Intent intent = there ? make_for(sight, way, held) : Intent{};
    intent.held |= held;
    if (is_stuck(sight, way)) {
      const WayBack back = way_back(sight.state, sight.me);
      const bool gains = back == WayBack::ToPartner || (back == WayBack::ToTheirCheckpoint &&
                                                        partner.checkpoint != sight.me.checkpoint);
      if (gains) intent.command = Command::ReturnToPartner;
    }
    return intent;
  }

  Intent make_for(const Sight& sight, Vec2 way, Buttons held) {
    const Tick now = sight.state.tick;
    if (trail_.stunt && is_over(sight.me, now - trail_.stunt_at)) {
      trail_.stunt.reset();
      trail_.stunt_at = kNever;
    }
    if (trail_.stunt) return perform(*trail_.stunt, now - trail_.stunt_at, way);
    if (sight.partner.motion == Motion::Pushing && sight.is_partner_beside()) {
      return {.stick = towards(sight.partner.facing)};
    }

    const bool is_level = abs(way.y) < 1_fx;
    const Fixed near = !is_level ? 0.3_fx : trail_.is_running || held != 0 ? kNear : kApart;
    trail_.is_running = abs(way.x) > near;
    if (!trail_.is_running && is_level) return {};
    if (!sight.me.body.on_ground()) return {.stick = towards(sign(way.x))};
    if (trail_.is_running && is_way_plain(sight.world, sight.state, sight.me, sign(way.x))) {
      return {.stick = towards(sign(way.x))};
    }

    if (!within(kBetweenRehearsals, trail_.stunt_at, now)) {
      trail_.stunt_at = now;
      trail_.stunt = best_stunt(sight.world, sight.state, sight.seat, *trail_.goal, held);
      if (trail_.stunt) return perform(*trail_.stunt, 0, way);
    }
    const Fixed speed = sight.me.body.velocity.x;
    return {.stick = abs(speed) > 0.05_fx ? towards(-sign(speed)) : Stick{}};
  }

  // True once in each spell of patience.
  bool is_stuck(const Sight& sight, Vec2 way) {
    const Fixed distance = abs(way.x) + abs(way.y);
    const Tick now = sight.state.tick;
    const bool is_under_way = distance < kLostSight &&
                              (trail_.stunt.has_value() || abs(sight.me.body.velocity.x) > 0.1_fx);
    if (trail_.gained_at == kNever || is_under_way || sight.is_partner_beside()) {
      trail_.gained_at = now;
    }
    if (within(kPatience, trail_.gained_at, now)) return false;
    trail_.gained_at = now;
    return true;
  }

  Order order_ = Order::Follow;
  Seat seat_ = 0;
  const World* world_ = nullptr;
  bool was_thrown_ = false;
  Trail trail_;
};

}  // namespace

std::unique_ptr<Companion> make_companion() { return std::make_unique<Escort>(); }

}  // namespace handfast
