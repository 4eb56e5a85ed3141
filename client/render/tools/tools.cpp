#include "client/render/tools/tools.hpp"

#include "client/render/budget.hpp"
#include "client/render/tools/parts.hpp"
#include "common/sim/nearby.hpp"

namespace handfast::render {

void model_tools(Patch& patch, Particles& particles, Sprites& overlay, const World& world,
                 const Frame& frame, const View& view, float clock) {
  constexpr int kMostMasonry = 64;  // each searches all the terrain above and below it
  constexpr float kMossReach = 70;
  int masonry = 0;
  for_each_awake_object(world, *frame.current, [&](const Object& object) {
    if (is_full(patch)) return;
    const vec3 centre = station_at(world, Place{object.street, object.area.centre()}).origin;
    const float reach = length(upright(object.area.size())) / 2 + 2;
    if (!view.sees({centre - reach, centre + reach})) return;
    if (object.kind == ObjectClass::Masonry) {
      const bool is_far = distance(centre, view.eye.origin) - reach > view.distance + kMossReach;
      if (is_far || ++masonry > kMostMasonry) return;
    }
    model_marks(patch, world, object, frame, clock);
  });
  model_outcrops(patch, world, frame);
  model_projectiles(patch, world, frame);
  model_blasts(patch, particles, world, frame);
  if (!frame.foresees) return;
  for (Seat seat = 0; seat < kSeats; ++seat) add_aiming_arc(overlay, world, frame, seat);
}

}  // namespace handfast::render
