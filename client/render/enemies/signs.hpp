#pragma once

#include <optional>

#include "client/render/enemies/bearing.hpp"
#include "client/render/modeller.hpp"
#include "common/sim/enemy.hpp"

// What a player must be able to read off an enemy. Each has a shape of its own, so none depends on
// colour. They lie flat in the street's plane, with the enemy's feet at the origin.

namespace handfast::render {

// A gem on each weak point of its hitboxes, barred while its armour is shut.
void model_weak_points(const Modeller& flat, const Object& object, const Enemy& enemy,
                       const Bearing& bearing);

// A row of beads, which dwindle to dots.
void model_health(const Modeller& flat, const Object& object, const Enemy& enemy,
                  const Bearing& bearing);

// An exclamation mark, and where the deed will fall. `cut` is the anchor that a cutter is after.
void model_warning(const Modeller& flat, const Object& object, const Enemy& enemy,
                   const Bearing& bearing, std::optional<vec2> cut);

}  // namespace handfast::render
