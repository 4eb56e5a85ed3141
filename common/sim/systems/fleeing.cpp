#include "common/sim/systems/fleeing.hpp"

#include <algorithm>

#include "common/sim/awake_devices.hpp"
#include "common/sim/figures.hpp"
#include "common/sim/systems/devices.hpp"
#include "common/sim/tuning/story.hpp"

namespace handfast {
namespace {

void begin(const TickContext& tick, const Object& object, FigurePhase phase) {
  FigureRun& figure = tick.state.figures[object.id];
  figure = {phase, tick.now, ticks_run(figure, tick.now), figure.appeared_at};
}

void announce(const TickContext& tick, const Object& figure, EventKind kind, Place place) {
  tick.emit(figure.id, tick.state.devices[figure.id].events, kind, place);
}

// Whether test(from her feet to theirs) holds for a runner on her street or the next.
bool any_runner(const TickContext& tick, const FigurePose& pose, auto&& test) {
  return std::ranges::any_of(tick.runners(), [&](const Runner* runner) {
    const auto feet = tick.world.seen_from(pose.place.street, runner->body.place());
    return feet && runner->motion != Motion::Fallen && test(*feet - pose.place.position);
  });
}

// One who has got ahead of her is no reason to wait either.
bool is_followed(const TickContext& tick, const FigurePose& pose, Fixed distance) {
  return any_runner(tick, pose, [&](Vec2 offset) {
    return is_within(offset, distance) || offset.x * pose.facing > Fixed{};
  });
}

bool sets_off(const TickContext& tick, const Object& figure, const FigurePose& pose) {
  if (pose.distance > Fixed{}) {
    return is_followed(tick, pose, figure.number(Property::Lead) * tuning::kFigureResumes);
  }
  const Fixed notice = figure.number(Property::Reach);
  return !within(figure.ticks(Property::Delay), pose.appeared_at, tick.now) &&
         (notice == Fixed{} ||
          any_runner(tick, pose, [&](Vec2 offset) { return is_within(offset, notice); }));
}

bool stops(const TickContext& tick, const Object& figure, const FigurePose& pose) {
  const Fixed lead = figure.number(Property::Lead);
  if (lead == Fixed{} || is_followed(tick, pose, lead)) return false;
  // Not in the middle of a leap.
  const Box toe =
      box_on(pose.place.position - Vec2{{}, tuning::kFigureFooting}, {0.02_fx, 0.02_fx});
  return tick.solids.sweep(pose.place.street, toe, Axis::Y, tuning::kFigureFooting * 2)
      .is_blocked();
}

void go(const TickContext& tick, const Object& figure) {
  tick.state.figures.erase(figure.id);
  switch_to(tick, figure, true);
}

void carry_on(const TickContext& tick, const Object& figure, const FigurePose& pose) {
  if (pose.phase == FigurePhase::Waiting) {
    if (!sets_off(tick, figure, pose)) return;
    begin(tick, figure, FigurePhase::Running);
    announce(tick, figure, EventKind::FigureFled, pose.place);
  } else if (!pose.has_arrived) {
    if (stops(tick, figure, pose)) begin(tick, figure, FigurePhase::Waiting);
  } else if (pose.faded == 1_fx || !figure.flag(Property::Fades)) {
    go(tick, figure);
  } else if (pose.phase == FigurePhase::Running) {
    begin(tick, figure, FigurePhase::Fading);
    announce(tick, figure, EventKind::FigureFaded, pose.place);
  }
}

void move_figure(const TickContext& tick, const Object& figure) {
  const auto pose = figure_pose(tick.world, tick.state, figure, tick.now);
  if (!pose) return;
  // Her flag may have been raised by something else.
  if (tick.state.devices.get(figure.id).on) {
    go(tick, figure);
  } else {
    carry_on(tick, figure, *pose);
  }
}

void appear_when_due(const TickContext& tick, const Object& figure) {
  State& state = tick.state;
  if (awake_device(state, figure).on || state.figures.find(figure.id) != nullptr ||
      !is_armed(state, figure)) {
    return;
  }
  state.figures[figure.id] = {FigurePhase::Waiting, tick.now, 0, tick.now};
  announce(tick, figure, EventKind::FigureAppeared, {figure.street, figure.points.front()});
  move_figure(tick, figure);
}

}  // namespace

void move_figures(const TickContext& tick) {
  // In this order, one who takes over from another does so on the same tick.
  update_each(tick, ObjectClass::Figure, move_figure);
  update_each(tick, ObjectClass::Figure, appear_when_due);
}

}  // namespace handfast
