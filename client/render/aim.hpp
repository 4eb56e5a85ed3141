#pragma once

#include <optional>

#include "client/render/moment.hpp"
#include "client/render/view.hpp"

namespace handfast::render {

// The reverse of View::project: where the line of sight through a point of the picture meets the
// street that `near` is on. Nothing if the street is seen edge on.
std::optional<Spot> spot_under(const World& world, const View& view, vec2 point, Spot near);

}  // namespace handfast::render
