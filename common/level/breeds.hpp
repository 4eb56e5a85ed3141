#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "common/base/time.hpp"
#include "common/level/hitbox.hpp"
#include "common/level/object.hpp"

// The kinds of enemy and ally. Each is one row in breeds.cpp, which the rules, the picture, the
// loader and the Tiled project all read. Lengths are in tiles, and speeds in tiles a tick.

namespace handfast {

// How it gets about.
enum class Gait : std::uint8_t {
  Stands,
  Patrols,  // to and fro, turning at walls, edges, thorns and the ends of its beat
  Hovers,   // the same through the air, at the height where it was placed
  Guards,   // turns to the nearer runner
  Stalks,   // and walks at them, as far as its beat allows
};

// What it announces, and then does.
enum class Deed : std::uint8_t {
  None,
  Strike,  // a blow that fills its reach
  Dive,    // at the place where a runner within its reach was
  Cut,     // the bridge that has an anchor within its reach, from under a runner
  Mend,    // walks to a bridge that is wired to it, and cranks it out
};

struct DeedSpec {
  Deed deed = Deed::None;
  Box reach;  // from its feet, while it faces right
  Ticks wind_up = 0;
  Ticks lasts = 0;
  Ticks recovery = 0;
  int damage = 1;
  // With one, its armour deflects everything but for this long after a blow that was dodged, and
  // even then whatever the dodger sends. So it takes both runners.
  Ticks opening = 0;
};

// The picture puts a figure together from these, to the breed's size.
struct Costume {
  enum class Garb : std::uint8_t { Robe, Armour, Wings, Straw };
  enum class Hat : std::uint8_t { None, Tricorn, Dome, Plume, Turban, Feelers };
  enum class Gear : std::uint8_t { None, Lantern, Shield, Shears, Maul, Crank };

  Garb garb = Garb::Robe;
  Hat hat = Hat::None;
  Gear gear = Gear::None;
  std::uint32_t cloth = 0;  // 0xRRGGBB
};

using Hitboxes = Few<Hitbox, 4>;

struct Breed {
  std::string_view name;
  Vec2 size;  // of the box that meets the solids
  Fixed health;
  int sting = 0;  // the health that a touch takes
  Gait gait = Gait::Stands;
  Fixed speed;
  Ticks turn = 0;  // how long it takes to face about
  DeedSpec work;
  Hitboxes hitboxes;
  Costume costume;
};

// Those that an object of this class can be. Packs store their order: only ever add to the end.
std::span<const Breed> breeds_of(ObjectClass kind);

// These take a placed enemy or ally.
const Breed& breed_of(const Object& object);
Fixed health_of(const Object& object);
// Its breed's, with whatever its properties say of the first.
Hitboxes hitboxes_of(const Object& object);
[[nodiscard]] Result<> check_hitbox(const Object& object);

}  // namespace handfast
