#include "client/render/props/props.hpp"

#include "client/render/moment.hpp"
#include "client/render/props/furniture.hpp"
#include "common/sim/queries.hpp"

namespace handfast::render {
namespace {

// Beyond the street that the camera follows. The city's haze has all but hidden a prop by then.
constexpr float kPropReach = 70;

Bounds range_of(const World& world, const Object& object) {
  const vec2 size = abs(upright(object.area.size()));
  const float slide = std::max(std::abs(object.number(Property::SlideX).to_float()),
                               std::abs(object.number(Property::SlideY).to_float()));
  const float reach = size.x + 1.5F * size.y + slide + object.number(Property::Width).to_float() +
                      object.number(Property::Height).to_float() + 4;
  const vec3 centre = station_at(world, object.street, upright(object.area.centre())).origin;
  return {centre - reach, centre + reach};
}

}  // namespace

Props::Props(const World& world) : world_{world} {
  for (const Street& street : world.streets()) {
    for (const Object& object : street.objects) {
      if (object.kind == ObjectClass::Crate) {
        crates_.push_back(&object);
      } else {
        fixtures_.push_back({&object, range_of(world, object)});
      }
    }
  }
}

void Props::update(const Frame& frame) {
  if (frame.cut) reached_.clear();
  reached_.insert(frame.current->progress.checkpoint);
  for (const Runner& runner : frame.current->runners) reached_.insert(runner.checkpoint);
}

void Props::model(Patch& patch, std::vector<vec3>& lamps, const Frame& frame, const View& view,
                  float clock) const {
  const auto shows = [&](const Bounds& bounds) {
    return view.sees(bounds) && bounds.distance_to(view.eye.origin) < view.distance + kPropReach;
  };
  const auto at = [&](const Station& station) { return Modeller{patch.mesh}.in(station.matrix()); };

  for (const Object* crate : crates_) {
    const Station foot = station_at(
        world_, spot_between(world_, frame, crate->id, locate(world_, earlier(frame), *crate),
                             locate(world_, *frame.current, *crate)));
    const vec2 size = abs(upright(crate->area.size()));
    if (shows({foot.origin - length(size), foot.origin + length(size)})) {
      model_crate(at(foot), size, crate->flag(Property::Heavy));
    }
  }
  for (const Fixture& fixture : fixtures_) {
    if (!shows(fixture.bounds)) continue;
    const Object& object = *fixture.object;
    const Modeller model = at(station_at(world_, object.place()));
    if (object.kind == ObjectClass::Checkpoint) {
      model_checkpoint(model, clock, reached_.contains(object.id));
      if (reached_.contains(object.id))
        lamps.push_back(light_checkpoint(model, patch.sprites, clock));
    }
  }
}

}  // namespace handfast::render
