#pragma once

#include <optional>
#include <string>

#include "common/level/world.hpp"
#include "common/sim/state.hpp"

namespace handfast {

// A place given by an object's name: its foot, wherever it now is.
struct Landmark {
  std::string name;
  Fixed further;  // along the street
};

enum class Subject : std::uint8_t { Me, Partner, Both, Alchemist, Striker, Hands, Object };

enum class Predicate : std::uint8_t {
  // Of runners and objects.
  At,
  Past,
  Before,
  Above,
  Below,
  In,
  // Of runners.
  Standing,
  Still,
  Airborne,
  Falling,
  Offering,
  Kneeling,
  Climbing,
  Sliding,
  Hurt,
  Downed,
  // Of hands.
  Apart,
  Joined,
  Hanging,
  Carrying,
  // Of objects.
  On,
  Off,
  Broken,
  // Of enemies. One that is beaten is On.
  Wounded,
  WindingUp,
  Recovering,
  Open,
  FacingMe,
  FacingAway,
};

struct Condition {
  Subject subject = Subject::Me;
  std::string object;
  Predicate predicate = Predicate::Standing;
  Landmark landmark;  // for In, a street
};

// Whose eyes a condition is seen through.
struct Viewpoint {
  const World& world;
  const State& now;
  const State& noticed;  // what has sunk in about the partner and the hands
  Role role = Role::Alchemist;
};

bool holds(const Condition& condition, const Viewpoint& view);

// From a place to a landmark, along as many seams as it takes. Nothing if no road leads there.
std::optional<Vec2> way_to(const World& world, const State& state, Place from,
                           const Landmark& landmark);

}  // namespace handfast
