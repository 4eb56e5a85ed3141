#pragma once

#include <span>

#include "client/render/scenery.hpp"
#include "client/render/stage.hpp"

// The halos of scenery's lamps and windows, each faded as what it belongs to is.

namespace handfast::render {

void add_city_glows(Sprites& sprites, std::span<const Sight> sights, const View& view);
void add_street_glows(Sprites& sprites, std::span<const Sight> sights, const World& world,
                      const Setting& setting);

}  // namespace handfast::render
