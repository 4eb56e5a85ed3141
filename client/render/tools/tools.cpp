#include "client/render/tools/tools.hpp"

#include "client/render/budget.hpp"
#include "client/render/tools/parts.hpp"
#include "common/sim/nearby.hpp"

namespace handfast::render {

void model_tools(Patch& patch, Particles& particles, Sprites& overlay, const World& world,
                 const Frame& frame, const View& view, float clock) {
  constexpr int kMostMasonry = 64;  // each searches all the terrain above and below it
  int masonry = 0;
  for_each_awake_object(world, *frame.current, [&](const Object& object) {
    if (is_full(patch)) return;
    const vec3 centre = station_at(world, Place{object.street, object.area.centre()}).origin;
    const float reach = length(upright(object.area.size())) / 2 + 2;
    const Bounds bounds{centre - reach, centre + reach};
    if (!view.sees(bounds)) return;
    const bool is_masonry = object.kind == ObjectClass::Masonry;
    if (is_masonry && (!is_near(view, bounds) || ++masonry > kMostMasonry)) return;
    model_marks(patch, world, object, frame, clock);
  });
  model_outcrops(patch, world, frame);
  model_projectiles(patch, world, frame);
  model_blasts(patch, particles, world, frame);
  if (!frame.foresees) return;
  for (Seat seat = 0; seat < kSeats; ++seat) add_aiming_arc(overlay, world, frame, seat);
}

}  // namespace handfast::render
