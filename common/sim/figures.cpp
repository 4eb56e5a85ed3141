#include "common/sim/figures.hpp"

#include <algorithm>
#include <cstdint>

#include "common/sim/crossing.hpp"
#include "common/sim/tracks.hpp"
#include "common/sim/tuning/story.hpp"

namespace handfast {
namespace {

Ticks spent_in_phase(const FigureRun& figure, Tick tick) {
  return tick > figure.since ? tick - figure.since : 0;
}

}  // namespace

Ticks ticks_run(const FigureRun& figure, Tick tick) {
  return figure.run + (figure.phase == FigurePhase::Running ? spent_in_phase(figure, tick) : 0);
}

std::optional<FigurePose> figure_pose(const World& world, const State& state, const Object& figure,
                                      Tick tick) {
  const FigureRun self = state.figures.get(figure.id);
  if (self.phase == FigurePhase::Unseen) return std::nullopt;

  const TrackView track = track_of(figure);
  const auto along = [&](std::int64_t distance) {
    return track.at(std::clamp(distance, {}, track.length()));
  };
  const std::int64_t gone = std::min(distance_after(figure, ticks_run(self, tick)), track.length());
  const Vec2 onwards = along(gone + Fixed::kOne) - along(gone - Fixed::kOne);
  Body feet{.street = figure.street, .position = along(gone)};
  cross_seam(world, feet);

  FigurePose pose{.place = feet.place(),
                  .facing = onwards.x < Fixed{} ? -1 : 1,
                  .phase = self.phase,
                  .since = self.since,
                  .appeared_at = self.appeared_at,
                  .distance = Fixed::from_raw(gone),
                  .has_arrived = gone == track.length()};
  if (self.phase == FigurePhase::Running) {
    pose.velocity = along(gone + distance_after(figure, 1)) - along(gone);
  } else if (self.phase == FigurePhase::Fading) {
    pose.faded = Fixed::ratio(std::min(spent_in_phase(self, tick), tuning::kFigureFadeTicks),
                              tuning::kFigureFadeTicks);
  }
  return pose;
}

}  // namespace handfast
