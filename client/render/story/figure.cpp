#include "client/render/story/figure.hpp"

#include "client/render/moment.hpp"
#include "common/sim/figures.hpp"
#include "common/sim/tuning/story.hpp"

namespace handfast::render {
namespace {

constexpr float kTilesPerStride = 4.6F;
constexpr float kLane = -0.45F;  // behind the runners
constexpr float kAppearTicks = 40;

// She is then in mid stride already.
bool takes_over(const World& world, const Object& figure) {
  return std::ranges::any_of(figure.wires, [&](const Wire& wire) {
    const Object& source = world.object(wire.source);
    return source.kind == ObjectClass::Figure && !source.flag(Property::Fades);
  });
}

// The mean of the ticks about this one, so that she swings round where her path doubles back.
float heading_of(const World& world, const Object& figure, const State& state) {
  constexpr Ticks kEitherSide = 4;
  float sum = 0;
  for (Ticks step = 0; step <= 2 * kEitherSide; ++step) {
    const Tick tick = std::max(state.tick + step, kEitherSide) - kEitherSide;
    sum += static_cast<float>(figure_pose(world, state, figure, tick)->facing);
  }
  return sum / (2 * kEitherSide + 1);
}

}  // namespace

std::optional<Apparition> apparition_of(const World& world, const Object& figure,
                                        const Frame& frame) {
  const State& state = *frame.current;
  const auto now = figure_pose(world, state, figure, state.tick);
  if (!now) return std::nullopt;
  const FigurePose before = *figure_pose(world, state, figure, state.tick - 1);
  const Station feet =
      station_at(world, spot_between(world, frame, figure.id, before.place, now->place));
  const float run = glm::mix(before.distance.to_float(), now->distance.to_float(), frame.between);
  Apparition her{.feet = {feet.point({0, 0, kLane}), feet.along},
                 .heading = heading_of(world, figure, state),
                 .stride = kTau * run / kTilesPerStride};

  const float spent = ticks_since(frame, now->since);
  const bool is_as_she_came = now->since == now->appeared_at;
  if (now->phase == FigurePhase::Running) {
    her.running = is_as_she_came ? 1 : ease(0, 14, spent);
    her.looking_back = 1 - her.running;
  } else {
    const bool was_running = !is_as_she_came || takes_over(world, figure);
    her.running = was_running ? ease(20, 0, spent) : 0;
    her.looking_back = ease(2, 24, spent);
  }
  if (now->phase == FigurePhase::Fading) {
    her.gone = std::min(1.0F, spent / tuning::kFigureFadeTicks);
  } else if (!takes_over(world, figure)) {
    her.gone = ease(kAppearTicks, 0, ticks_since(frame, now->appeared_at));
  }
  return her;
}

}  // namespace handfast::render
