#include "client/render/stage.hpp"

#include <utility>

#include "client/render/enemies/enemies.hpp"
#include "client/render/particles/bursts.hpp"
#include "client/render/props/furniture.hpp"
#include "client/render/props/ways.hpp"
#include "client/render/runners/figure_model.hpp"
#include "client/render/story/carried_light.hpp"
#include "client/render/story/finale.hpp"
#include "client/render/story/keepsakes.hpp"
#include "client/render/street/lamps.hpp"
#include "client/render/tools/tools.hpp"

namespace handfast::render {
namespace {

constexpr float kAirLag = 1.5F;                // seconds, from one district's sky to the next
constexpr std::size_t kUsualVertices = 3'000;  // of the props in a pane, and of its figures

}  // namespace

Stage::Stage(const World& world) : world_{world}, props_{world} {
  for (const Street& street : world.streets()) {
    for (const Object& object : street.objects) {
      if (is_lamp(object)) lamps_.push_back(light_of(world, object));
    }
  }
}

// It starts again every few hours, before a float grows too coarse for a frame.
float Stage::clock() const { return static_cast<float>(std::fmod(seconds_, 4 * 3600.0)); }

void Stage::advance(const Frame& frame, float aspect) {
  const bool cut = !std::exchange(placed_, true) || frame.cut;
  seconds_ += frame.seconds;
  split_.update(world_, frame, aspect);
  cast_.update(world_, frame, clock());
  ghosts_.update(world_, frame, clock());
  props_.update(frame);

  for (std::size_t i = 0; i < split_.panes().size(); ++i) {
    Setting& setting = settings_[i];
    setting.pane = split_.panes()[i];
    const Seat seat = setting.pane.followed[1] && !setting.pane.followed[0] ? 1 : 0;
    setting.spot = runner_spot(world_, frame, seat);
    setting.neighbourhood.update(world_, frame, setting.pane.followed);
    const Object* district = district_at(world_, frame.current->runners[seat].body.place());
    setting.air =
        mix(setting.air, air_of(style_of(district)), cut ? 1 : catch_up(frame.seconds, kAirLag));

    View& view = setting.pane.view;
    view = drawn_back(view, frame.finale);
    const vec2 shake = shake_at(station_at(world_, setting.spot).origin, world_, frame);
    view.aside += shake.x / view.distance;
    view.shift += shake.y / view.distance;
  }
  if (split_.panes().size() == 1) settings_[1] = settings_[0];
}

MovingParts Stage::model(const Frame& frame, std::size_t pane) const {
  const Setting& setting = settings_[pane];
  const View& view = setting.pane.view;
  MovingParts parts;
  for (Mesh* mesh : {&parts.props.mesh, &parts.figures}) {
    mesh->vertices.reserve(kUsualVertices);
    mesh->indices.reserve(5 * kUsualVertices);
  }
  const Layers layers{parts.props, parts.spirits, parts.particles};
  props_.model(layers, frame, view, setting.neighbourhood, clock());
  model_rising_lanterns(layers, world_, frame, clock());
  ghosts_.model(parts.spirits, view);
  parts.skins = wardrobe_.skins_in(frame, view, setting.neighbourhood);
  model_tools(parts.props, parts.particles, parts.overlay, world_, frame, view, clock());
  model_ways(parts.props, world_, frame, view, clock());
  model_enemies(parts.figures, parts.props, world_, frame, view, clock());
  if (frame.foresees) add_launch_arc(parts.overlay, world_, *frame.current);
  model_runners(parts, frame, view);
  add_bursts(parts.particles, parts.props.lights, world_, frame);

  for (const Light& lamp : lamps_) {
    if (distance(lamp.centre, view.eye.origin) < 2.5F * view.distance) {
      parts.props.lights.push_back(lamp);
    }
  }
  parts.gloom = gloom_in(world_, setting.neighbourhood, view);
  add_motes(parts.particles, world_, setting.spot, parts.props.lights, clock());
  return parts;
}

void Stage::model_runners(MovingParts& parts, const Frame& frame, const View& view) const {
  const State& state = *frame.current;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Figure& figure = cast_.figures()[seat];
    // Figures are drawn over all else, which only suits one near the street being followed.
    if (view.depth_of(figure.feet.origin) > 2.2F * view.distance) continue;
    model_figure(parts.figures, figure, view.eye.origin);
    add_carried_light(parts.props, figure);
    add_shadow(parts.props.sprites, world_, frame, seat, view);
    add_signs(parts.overlay, state.runners[seat], figure, clock());
  }

  // Runners pass behind the post of a sling, so it must be drawn with them.
  const Object* post = world_.find_object(state.runner(state.link.lead).holding);
  if (state.link.wind_up == WindUp::Sling && post != nullptr) {
    model_post(Modeller{parts.figures}.in(station_at(world_, post->place()).matrix()));
  }
}

}  // namespace handfast::render
