#pragma once

#include "common/sim/runner.hpp"

namespace handfast {

enum class Grip : std::uint8_t {
  None,
  Reaching,  // hands stretch towards each other, and will clasp
  Joined,    // side by side
  Hanging,   // the lead kneels, and the other hangs from their hand
  Hauling,   // the lead pulls the other up
  Carrying,  // the other rides on the lead's back
};

// A paired move that has been announced, and happens when its wind-up ends.
enum class WindUp : std::uint8_t { None, Throw, Leap, Sling, Fling, Lift, Turn };

// Whether it ends with the pair parted and one of them in flight.
constexpr bool is_launch(WindUp move) {
  return move == WindUp::Throw || move == WindUp::Sling || move == WindUp::Fling;
}

// The two runners' hands: one piece of state, solved for both at once.
struct Link {
  Grip grip = Grip::None;
  Tick since = kNever;          // when the grip last changed
  Role lead = Role::Alchemist;  // who throws, holds, hauls or carries
  bool is_catch = false;        // the reach began with someone in the air
  WindUp wind_up = WindUp::None;
  Tick wind_up_since = kNever;
  Vec2 launch;         // the velocity that the wind-up has locked
  Fixed locked_steer;  // from -1 to 1

  [[nodiscard]] constexpr bool is_clasped() const { return grip > Grip::Reaching; }

  static constexpr void fields(auto&& visit) {
    visit(1, "grip", &Link::grip, up_to(Grip::Carrying));
    visit(2, "since", &Link::since, kAnyTick);
    visit(3, "lead", &Link::lead, up_to(Role::Striker));
    visit(4, "is_catch", &Link::is_catch, kAnyFlag);
    visit(5, "wind_up", &Link::wind_up, up_to(WindUp::Turn));
    visit(6, "wind_up_since", &Link::wind_up_since, kAnyTick);
    visit(7, "launch", &Link::launch, kAnyVelocity);
    visit(9, "locked_steer", &Link::locked_steer, either_way(1_fx));
  }
};
static_assert(lists_every_member<Link>());

}  // namespace handfast
