#pragma once

#include <optional>

#include "common/sim/enemy_shapes.hpp"
#include "common/sim/movement.hpp"
#include "common/sim/tick.hpp"

namespace handfast {

// A runner, as an enemy sees them.
struct Sighting {
  Role role = Role::Alchemist;
  Vec2 offset;  // from its feet to theirs
  Box box;      // in its street
};

// One enemy or ally during one tick: what gaits and deeds are written in terms of.
struct Actor {
  const TickContext& tick;
  const Object& object;
  Enemy& self;
  const Breed& breed = breed_of(object);

  [[nodiscard]] Build build() const;
  [[nodiscard]] bool flies() const { return breed.gait == Gait::Hovers; }
  // From its feet to where it was placed.
  [[nodiscard]] Vec2 way_home() const;

  void begin(Act act) const;
  [[nodiscard]] bool has_finished_act() const;
  void emit(EventKind kind) const { tick.emit(object.id, self.events, kind, self.body.place()); }
  void face(Fixed towards) const;

  // Nothing of one who is down, has left, or is beyond the next seam.
  [[nodiscard]] std::optional<Sighting> sight_of(const Runner& runner) const;
  // Within its sight. A tie goes to the one that it faces, and then by role.
  [[nodiscard]] std::optional<Sighting> nearest_runner() const;
  // Whether no wall stands between them.
  [[nodiscard]] bool can_get_at(const Sighting& runner) const;

  // Whether it can go on the way that it faces, without leaving its beat or its footing.
  [[nodiscard]] bool has_way_ahead() const;
};

}  // namespace handfast
