#include "client/render/runners/cast.hpp"

#include "client/render/story/carried_light.hpp"
#include "common/sim/aiming.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/systems/reviving.hpp"
#include "common/sim/tuning.hpp"

namespace handfast::render {
namespace {

constexpr float kPoseLag = 0.03F;  // seconds
constexpr float kTilesPerStride = 2.9F;
constexpr float kForever = 1000;
constexpr float kHandDepth = 0.2F;  // in front of the cloak
// Runners pass through each other, so each keeps to a side of the street. The taller is behind.
constexpr float kLane = 0.27F;
constexpr Ticks kFlashTicks = 5;

// How far a query that runs from 0 to 1 has come, between ticks.
float progress_at(const Frame& frame, Fixed (*query)(const State&)) {
  const float now = query(*frame.current).to_float();
  return glm::mix(std::min(query(earlier(frame)).to_float(), now), now, frame.between);
}

bool has_just_launched(const Frame& frame, Seat seat) {
  return std::ranges::any_of(frame.fresh_events, [&](const Event& event) {
    return event.entity == runner_entity(seat) &&
           (event.kind == EventKind::Threw || event.kind == EventKind::Slung);
  });
}

float seconds_since(const Frame& frame, Tick moment) {
  return moment == kNever ? kForever : ticks_since(frame, moment) / kTicksPerSecond;
}

vec2 aim_ahead(const Runner& runner, float facing) {
  const vec2 launch = upright(aim_of(runner));
  return normalize(vec2{std::max(launch.x * facing, 0.001F), launch.y});
}

float cornering_of(const Frame& frame, const Runner& runner) {
  if (runner.passage.by != ObjectClass::Alley) return 0;
  const float seconds = seconds_since(frame, runner.passage.at);
  return ease(0, 0.12F, seconds) * ease(0.7F, 0.3F, seconds);
}

// A raised hand passes behind the head, where it cannot hide the face.
float hand_depth(const Pose& pose, std::size_t arm) {
  return kHandDepth - 0.45F * ease(0.15F, 0.55F, pose.hands[arm].y - pose.shoulders().y);
}

vec3 shoulders_of(const Figure& figure) {
  return figure.feet.point({figure.pose.shoulders(), kHandDepth});
}

std::size_t arm_towards(const Figure& figure, vec3 point) {
  return figure.feet.local(point).x < figure.pose.shoulders().x ? 0 : 1;
}

// A lantern from a stand is held up, in the hand that the partner does not have.
void hold_lantern_up(Pose& pose, const State& state, const Runner& runner, float partner_ahead) {
  const bool is_joined = state.link.grip == Grip::Joined;
  const bool is_busy = runner.motion != Motion::Free || state.link.wind_up != WindUp::None ||
                       (runner.hand.offered && !is_joined);
  if (!runner.has_lantern || is_busy) return;
  const bool behind = is_joined && partner_ahead > 0;
  pose.hands[behind ? 0 : 1] = pose.shoulders() + vec2{behind ? -0.68F : 0.68F, 0.22F};
}

}  // namespace

void Cast::update(const World& world, const Frame& frame, float clock) {
  const float seconds = frame.cut || !placed_ ? kForever : std::max(frame.seconds, 0.0F);
  placed_ = true;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Spot spot = runner_spot(world, frame, seat);
    const Station feet = station_at(world, spot);
    figures_[seat].lantern =
        glm::mix(figures_[seat].lantern, lantern_size(world, frame.current->runners[seat], spot),
                 catch_up(seconds, 0.1F));
    const float lane = frame.current->runners[seat].role == Role::Alchemist ? kLane : -kLane;
    figures_[seat].feet = {feet.point({0, 0, lane}), feet.along};
  }
  for (Seat seat = 0; seat < kSeats; ++seat) animate(frame, seat, clock, seconds);
  if (frame.current->link.wind_up == WindUp::Sling) circle_post(world, frame);
  if (frame.current->link.grip != Grip::None) join_hands(frame);
  for (Seat seat = 0; seat < kSeats; ++seat) hang_lantern(*frame.current, seat);
}

// From the hand that neither the partner nor a flask has.
void Cast::hang_lantern(const State& state, Seat seat) {
  Figure& figure = figures_[seat];
  std::size_t arm = 1 - figure.back_arm;
  if (state.link.grip != Grip::None)
    arm = 1 - arm_towards(figure, shoulders_of(figures_[other(seat)]));
  figure.flame = figure.hands[arm] + figure.feet.direction({0, -0.25F, 0.12F});
}

void Cast::animate(const Frame& frame, Seat seat, float clock, float seconds) {
  const State& state = *frame.current;
  const Runner& runner = state.runners[seat];
  Figure& figure = figures_[seat];
  Memory& memory = memories_[seat];
  const vec2 velocity = velocity_of(runner.body);
  const float facing = facing_of(state, seat);

  if (runner.body.on_ground()) {
    const float run = std::abs(velocity.x) * frame.seconds;
    memory.stride = std::fmod(memory.stride + kTau * run / kTilesPerStride, 5 * kTau);
    memory.squash = std::max(memory.squash, ease(2, 22, memory.fall_pace));
  }
  memory.fall_pace = runner.body.on_ground() ? 0 : -velocity.y;
  memory.squash *= 1 - catch_up(seconds, 0.11F);
  memory.heave = has_just_launched(frame, seat) ? 1 : memory.heave * (1 - catch_up(seconds, 0.22F));
  // One flies higher than the other, so that a pair's scarves do not tangle.
  const float rise = runner.role == Role::Striker ? 0.5F : -0.05F;
  memory.scarf.blow(velocity, {-facing, rise}, seconds);

  const vec2 partner = figure.feet.local(figures_[other(seat)].feet.origin);
  Pose pose = pose_for(state, seat,
                       {.clock = clock,
                        .stride = memory.stride,
                        .squash = memory.squash,
                        .heave = memory.heave,
                        .partner = partner * vec2{facing, 1},
                        .aim = aim_ahead(runner, facing),
                        .since_sent = seconds_since(frame, runner.tool.sent_at),
                        .revival = progress_at(frame, revive_progress),
                        .cornering = cornering_of(frame, runner)});
  hold_lantern_up(pose, state, runner, partner.x * facing);
  figure.pose = mix(figure.pose, facing < 0 ? mirrored(pose) : pose, catch_up(seconds, kPoseLag));
  for (std::size_t arm = 0; arm < 2; ++arm) {
    figure.hands[arm] = figure.feet.point({figure.pose.hands[arm], hand_depth(figure.pose, arm)});
  }

  figure.role = runner.role;
  figure.back_arm = facing < 0 ? 1 : 0;
  const bool holds_flask = runner.role == Role::Alchemist && runner.tool.is_aiming();
  figure.flask = holds_flask ? std::optional{runner.tool.potion} : std::nullopt;
  figure.scarf = memory.scarf.curve();
  if (runner.body.on_ground()) {
    const float floor = 0.12F - figure.pose.shoulders().y;
    for (vec2& point : figure.scarf) point.y = std::max(point.y, floor);
  }
  // A fallen runner is already back at their checkpoint, and grows there out of nothing.
  const float returned = ticks_since(frame, runner.motion_since) / tuning::kRespawnTicks;
  figure.size = runner.motion == Motion::Fallen ? ease(0.6F, 1, returned) : 1;
  figure.flashing = within(tuning::kSafeTicks, runner.hurt_at, state.tick) &&
                    (state.tick - runner.hurt_at) / kFlashTicks % 2 == 0;
}

// The simulation is flat, so the swing round the post is the picture's alone. One whole turn
// brings both runners back to where they really are.
void Cast::circle_post(const World& world, const Frame& frame) {
  const Seat lead = frame.current->seat_of(frame.current->link.lead);
  const Object* post = world.find_object(frame.current->runners[lead].holding);
  if (post == nullptr) return;

  const vec3 axis = station_at(world, post->place()).origin;
  const vec2 turn = unit(kTau * ease(0, 1, progress_at(frame, wind_up_progress)));
  const auto spin = [&](vec3 way) { return Station{{}, {turn.x, 0, turn.y}}.direction(way); };
  for (Figure& figure : figures_) {
    figure.feet = {axis + spin(figure.feet.origin - axis), spin(figure.feet.along)};
    for (vec3& hand : figure.hands) hand = axis + spin(hand - axis);
  }
  const vec3 partner = shoulders_of(figures_[other(lead)]);
  put_hand(lead, 1 - arm_towards(figures_[lead], partner),
           {axis.x, shoulders_of(figures_[lead]).y, axis.z});
}

void Cast::join_hands(const Frame& frame) {
  constexpr float kArmsSpan = 1.2F;
  const std::array shoulders{shoulders_of(figures_[0]), shoulders_of(figures_[1])};
  const float slack = std::max(0.0F, kArmsSpan - distance(shoulders[0], shoulders[1]));
  // Side by side, slack arms droop. One above the other, they pass beside the lower head.
  const float stacked = ease(0.3F, 0.9F, std::abs(shoulders[0].y - shoulders[1].y));
  const float facing = facing_of(*frame.current, frame.current->seat_of(frame.current->link.lead));
  const vec3 aside =
      mix(vec3{0, -0.12F - 0.3F * slack, 0}, vec3{0.28F * facing, 0, -0.2F}, stacked);
  const vec3 clasp = (shoulders[0] + shoulders[1]) / 2.0F + figures_[0].feet.direction(aside);

  const float reach = progress_at(frame, reach_progress);
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const std::size_t arm = arm_towards(figures_[seat], clasp);
    if (frame.current->link.is_clasped()) {
      put_hand(seat, arm, clasp);
    } else {
      figures_[seat].hands[arm] = mix(figures_[seat].hands[arm], clasp, reach);
    }
  }
}

// The pose follows, so that the hand starts from there when it lets go.
void Cast::put_hand(Seat seat, std::size_t arm, vec3 point) {
  Figure& figure = figures_[seat];
  figure.hands[arm] = point;
  figure.pose.hands[arm] = figure.feet.local(point);
}

}  // namespace handfast::render
