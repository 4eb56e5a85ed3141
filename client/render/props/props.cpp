#include "client/render/props/props.hpp"

#include "client/render/budget.hpp"
#include "client/render/moment.hpp"
#include "client/render/props/bridge.hpp"
#include "client/render/props/furniture.hpp"
#include "client/render/props/machines.hpp"
#include "client/render/props/tree.hpp"
#include "client/render/story/figure.hpp"
#include "client/render/story/keepsakes.hpp"
#include "client/render/works/works.hpp"
#include "common/sim/queries.hpp"

namespace handfast::render {
namespace {

constexpr int kMostProps = 2048;  // in one pane

Bounds range_of(const World& world, const Object& object) {
  const vec2 size = abs(upright(object.area.size()));
  const float slide = std::max(std::abs(object.number(Property::SlideX).to_float()),
                               std::abs(object.number(Property::SlideY).to_float()));
  const float reach = size.x + 1.5F * size.y + slide + object.number(Property::Width).to_float() +
                      object.number(Property::Height).to_float() + 4;
  const vec3 centre = station_at(world, object.street, upright(object.area.centre())).origin;
  Bounds bounds{centre - reach, centre + reach};
  if (!object.branch) return bounds;
  for (const Vec2 point : object.branch->points) {
    const vec3 top = station_at(world, Place{object.street, point}).origin;
    const float half = object.number(Property::Width).to_float() / 2 + 2;
    bounds.include(top - half);
    bounds.include(top + half);
  }
  return bounds;
}

// Props narrow enough to stand straight on a bend.
void model_rigid(const Modeller& model, const Object& object, const Frame& frame) {
  switch (object.kind) {
    case ObjectClass::Ladder: model_ladder(model, abs(upright(object.area.size()))); break;
    case ObjectClass::Kerb: model_kerb(model, abs(upright(object.area.size()))); break;
    case ObjectClass::Post: model_post(model); break;
    case ObjectClass::Plate: model_plate(model, object, frame); break;
    case ObjectClass::Lever: model_lever(model, object, frame); break;
    case ObjectClass::Winch: model_winch(model, object, frame); break;
    case ObjectClass::Timer: model_timer(model, object, frame); break;
    default: break;
  }
}

// Props that must follow the street's curve.
void model_bent(Mesh& mesh, const World& world, const Object& object, const Frame& frame) {
  const std::size_t first = mesh.vertices.size();
  const Modeller model{mesh};
  switch (object.kind) {
    case ObjectClass::Platform: model_platform(model, object, frame); break;
    case ObjectClass::Door: model_door(model, object, frame); break;
    case ObjectClass::Tree: model_tree(model, object, frame); break;
    case ObjectClass::Bridge: model_bridge(model, world, object, frame); break;
    default: break;
  }
  bend(mesh, first, world, object.street);
}

// Props that shine, are seen through or shed particles.
void model_layered(const Layers& layers, const World& world, const Object& object,
                   const Frame& frame, float clock) {
  switch (object.kind) {
    case ObjectClass::Keepsake: model_keepsake(layers, world, object, frame, clock); break;
    case ObjectClass::ShiftingWall: model_shifting_wall(layers, world, object, frame); break;
    case ObjectClass::LanternStand: model_lantern_stand(layers, world, object, frame, clock); break;
    case ObjectClass::LightLedge: model_light_ledge(layers, world, object, frame, clock); break;
    case ObjectClass::Figure:
      if (const auto her = apparition_of(world, object, frame)) {
        model_apparition(layers.spirits, *her, clock);
        add_radiance(layers.solid, layers.particles, *her, clock);
      }
      break;
    default: break;
  }
}

}  // namespace

Props::Props(const World& world) : world_{world} {
  for (const Street& street : world.streets()) {
    std::vector<Fixture>& fixtures = fixtures_.emplace_back();
    for (const Object& object : street.objects) {
      if (object.kind == ObjectClass::Crate) {
        crates_.push_back(&object);
      } else {
        fixtures.push_back({&object, range_of(world, object)});
      }
    }
  }
}

void Props::update(const Frame& frame) {
  if (frame.cut) reached_.clear();
  reached_.insert(frame.current->progress.checkpoint);
  for (const Runner& runner : frame.current->runners) reached_.insert(runner.checkpoint);
}

void Props::model(const Layers& layers, const Frame& frame, const View& view,
                  const Neighbourhood& neighbourhood, float clock) const {
  const auto shows = [&](const Bounds& bounds) {
    return view.sees(bounds) && is_near(view, bounds);
  };
  const auto at = [&](const Station& station) {
    return Modeller{layers.solid.mesh}.in(station.matrix());
  };

  int modelled = 0;
  const auto has_room = [&] {
    return modelled < kMostProps && !is_full(layers.solid) && !is_full(layers.spirits);
  };
  for (const Object* crate : crates_) {
    if (!has_room()) break;
    const Place place = locate(world_, *frame.current, *crate);
    if (neighbourhood.solidity_of(place.street) < 0.5F) continue;
    const Station foot = station_at(
        world_,
        spot_between(world_, frame, crate->id, locate(world_, earlier(frame), *crate), place));
    const vec2 size = abs(upright(crate->area.size()));
    if (shows({foot.origin - length(size), foot.origin + length(size)})) {
      model_crate(at(foot), size, crate->flag(Property::Heavy));
    }
  }
  for (const auto& [street, solidity] : neighbourhood.streets()) {
    for (const Fixture& fixture : fixtures_[street]) {
      if (!has_room()) return;
      if (solidity < 0.5F || !shows(fixture.bounds)) continue;
      model_fixture(layers, *fixture.object, frame, clock);
      ++modelled;
    }
  }
}

void Props::model_fixture(const Layers& layers, const Object& object, const Frame& frame,
                          float clock) const {
  Patch& patch = layers.solid;
  const Modeller model = Modeller{patch.mesh}.in(station_at(world_, object.place()).matrix());
  if (object.kind == ObjectClass::Checkpoint) {
    const bool lit = reached_.contains(object.id);
    model_checkpoint(model, clock, lit);
    if (lit) patch.lights.push_back({light_checkpoint(model, patch.sprites, clock)});
  }
  model_rigid(model, object, frame);
  model_bent(patch.mesh, world_, object, frame);
  model_layered(layers, world_, object, frame, clock);
}

}  // namespace handfast::render
