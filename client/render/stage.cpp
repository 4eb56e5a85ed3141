#include "client/render/stage.hpp"

#include "client/render/props/furniture.hpp"
#include "client/render/runners/figure_model.hpp"
#include "client/render/tools/tools.hpp"

namespace handfast::render {

// It starts again every few hours, before a float grows too coarse for a frame.
float Stage::clock() const { return static_cast<float>(std::fmod(seconds_, 4 * 3600.0)); }

void Stage::advance(const Frame& frame, float aspect) {
  seconds_ += frame.seconds;
  view_ = camera_.follow(world_, frame, aspect);
  cast_.update(world_, frame, clock());
  puffs_.update(world_, frame);
  props_.update(frame);
}

MovingParts Stage::model(const Frame& frame) const {
  const State& state = *frame.current;
  MovingParts parts;
  props_.model(parts.props, parts.lamps, frame, view_, clock());
  model_tools(parts.props, parts.overlay, world_, frame, view_, clock());
  if (frame.foresees) add_launch_arc(parts.overlay, world_, state);
  puffs_.add_to(parts.overlay);
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Figure& figure = cast_.figures()[seat];
    // Figures are drawn over all else, which only suits one near the street being followed.
    if (view_.depth_of(figure.feet.origin) > 2.2F * view_.distance) continue;
    model_figure(parts.figures, figure, view_.eye.origin);
    add_shadow(parts.props.sprites, world_, frame, seat, view_);
    add_signs(parts.overlay, state.runners[seat], figure, clock());
  }

  // Runners pass behind the post of a sling, so it must be drawn with them.
  const Object* post = world_.find_object(state.runner(state.link.lead).holding);
  if (state.link.wind_up == WindUp::Sling && post != nullptr) {
    model_post(Modeller{parts.figures}.in(station_at(world_, post->place()).matrix()));
  }
  return parts;
}

}  // namespace handfast::render
