#include "client/render/camera.hpp"

#include "client/render/moment.hpp"

namespace handfast::render {
namespace {

// In tiles, at the street, before any pulling back.
struct Framing {
  float distance;
  float eye_height;
  float half_height;
};
constexpr Framing kOnStraight{29.6F, 4.9F, 8.5F};
constexpr Framing kInBend{24, 7.6F, 9};
constexpr float kLeastHalfWidth = 11;  // a narrow window gets a wider lens
constexpr float kMiddleAboveFloor = 4;
constexpr float kMostZoom = Camera::kFurthest / kOnStraight.distance;

// Room to leave round a runner: what the camera aims for, and what it insists on.
constexpr float kEasyMargin = 4.5F;
constexpr float kTightMargin = 1.6F;
constexpr float kChestHeight = 0.8F;

constexpr float kSwingInBend = 0.17F;  // radians, so that the road ahead shows
constexpr float kRevealFades = 50;     // ticks after a turn
constexpr float kRevealEnds = 90;
constexpr float kLeadSeconds = 0.75F;
constexpr float kForesight = 0.6F;  // seconds, for pulling back
constexpr float kFallLead = 0.3F;   // seconds, for looking down
constexpr float kMostLead = 8;
constexpr float kRunningPace = 9;
constexpr float kJumpRoom = 4.2F;
constexpr float kCutDistance = 45;  // a longer leap is a cut, not a pan
constexpr float kForever = 1000;    // seconds, in which every spring comes to rest

float angle_between(vec3 a, vec3 b) { return std::acos(std::clamp(dot(a, b), -1.0F, 1.0F)); }

bool is_supported(const Runner& runner) {
  return runner.body.on_ground() || runner.motion == Motion::OnLadder ||
         runner.motion == Motion::Fallen;
}

float sweep_of(const Frame& frame, const Runner& runner) {
  const Link& link = frame.current->link;
  const Passage& passage = runner.passage;
  if (!frame.sweeps) return 0;
  const bool has_turned = passage.by == ObjectClass::Alley && runner.motion != Motion::Fallen;
  const float after =
      has_turned ? ease(kRevealEnds, kRevealFades, ticks_since(frame, passage.at)) : 0;
  return link.wind_up == WindUp::Turn ? 1 : after;
}

}  // namespace

struct Camera::Sighting {
  vec3 feet{};
  vec3 heading{};  // of the street round about
  float bend = 0;  // radians that the street turns through nearby
  float pace = 0;
  float climb = 0;  // in a fall faster than any jump ends in, and so never positive
  float sweep = 0;  // 1 from the wind-up of a turn until the new street has been shown
  bool supported = false;

  static Sighting of(const World& world, const Frame& frame, Seat seat) {
    const Spot spot = runner_spot(world, frame, seat);
    const auto ahead = [&](float tiles) {
      return station_at(world, spot.street, spot.position + vec2{tiles, 0});
    };
    const Station here = ahead(0);
    const Station about{{}, normalize(ahead(-5).along + here.along * 2.1F + ahead(5).along)};
    const Runner& runner = frame.current->runners[seat];
    return {here.origin + spot.glide,
            about.turned(spot.twist).along,
            angle_between(ahead(-12).along, ahead(12).along),
            velocity_of(runner.body).x,
            velocity_of(runner.body).y * ease(-15, -21, velocity_of(runner.body).y),
            sweep_of(frame, runner),
            is_supported(runner)};
  }
};

void Camera::Spring::pull(float goal, float stiffness, float seconds) {
  const float gap = value - goal;
  const float drift = (speed + stiffness * gap) * seconds;
  const float decay = std::exp(-stiffness * seconds);
  value = goal + (gap + drift) * decay;
  speed = (speed - stiffness * drift) * decay;
}

float Camera::Mark::framed_height() const {
  constexpr float kMostLookDown = 3.5F;
  const float drop = ground - goal.y;
  if (drop > 0) return goal.y - std::min(drop / 2, kMostLookDown);
  return std::max(ground, goal.y - kJumpRoom);
}

void Camera::Mark::move_to(vec3 next, bool supported, float seconds) {
  constexpr float kFastest = 60;  // tiles a second
  const bool leapt = distance(next, goal) > 1 + kFastest * seconds;
  if (leapt) glide += goal - next;
  glide *= 1 - catch_up(seconds, 0.16F);
  goal = next;
  if (supported || leapt || seconds >= kForever) ground = next.y;
}

View Camera::follow(const World& world, const Frame& frame, float aspect) {
  aspect_ = aspect;
  const std::array<Sighting, kSeats> sightings = sight(world, frame);
  const Sighting& leader = sightings[leader_];
  const StreetId street = frame.current->runners[leader_].body.street;
  const bool has_turned = street != street_ && angle_between(leader.heading, heading_) > kSharpTurn;
  const bool cut = frame.cut || !placed_ || (has_turned && !frame.sweeps) ||
                   distance(leader.feet, marks_[leader_].goal) > kCutDistance;
  street_ = street;
  heading_ = leader.heading;
  placed_ = true;

  const float seconds = cut ? kForever : std::max(frame.seconds, 0.0F);
  for (Seat seat = 0; seat < kSeats; ++seat) {
    marks_[seat].move_to(sightings[seat].feet, sightings[seat].supported, seconds);
  }
  steer(sightings, seconds);
  keep_marks_in_view();
  return view();
}

// The leader as they are, and the partner either as they are or as a lean towards them.
std::array<Camera::Sighting, kSeats> Camera::sight(const World& world, const Frame& frame) {
  std::array sightings{Sighting::of(world, frame, 0), Sighting::of(world, frame, 1)};
  leader_ = frame.followed[1] && !frame.followed[0] ? 1 : 0;
  const Sighting& leader = sightings[leader_];
  Sighting& partner = sightings[other(leader_)];

  const vec3 gap = Station{leader.feet, leader.heading}.local(partner.feet);
  const vec3 widest{length(ground_plan(gap)), gap.y, 0};
  parted_ = zoom_to_fit(widest, kEasyMargin) > kMostZoom * (parted_ ? 0.85F : 0.95F);
  if (parted_ || !frame.followed[other(leader_)]) {
    const float lean = 0.75F * ease(26, 10, length(gap * vec3{1, 1.6F, 1}));
    const vec3 feet = mix(leader.feet, partner.feet, lean);
    const bool supported = leader.supported && (partner.supported || lean == 0);
    partner = leader;
    partner.feet = feet;
    partner.supported = supported;
  }
  return sightings;
}

void Camera::steer(const std::array<Sighting, kSeats>& sightings, float seconds) {
  const auto& [first, second] = sightings;
  const float pace = (first.pace + second.pace) / 2;
  pace_ += (pace - pace_) * catch_up(seconds, 0.45F);
  travel_ = std::clamp(travel_ + pace / kRunningPace * seconds, -1.0F, 1.0F);
  const float sweep = sightings[leader_].sweep;
  turning_.pull(std::max(ease(0.35F, 1.2F, (first.bend + second.bend) / 2), sweep),
                2.5F + 2.5F * sweep, seconds);

  // The leader counts for a little more, so that opposite headings cannot cancel.
  const vec3 heading = first.heading + second.heading + sightings[leader_].heading * 0.1F;
  const float yaw = std::atan2(heading.z, heading.x) + kSwingInBend * turning_.value * travel_;
  yaw_.pull(yaw_.value + std::remainder(yaw - yaw_.value, kTau), 4.5F, seconds);

  const vec3 gap = Station{marks_[0].goal, along()}.local(marks_[1].goal);
  // One who runs or falls away from the other does so faster than the spring can follow.
  const vec3 soon =
      gap + vec3{second.pace - first.pace, second.climb - first.climb, 0} * kForesight;
  const float zoom = std::max(zoom_to_fit(gap, kEasyMargin), zoom_to_fit(soon, kEasyMargin));
  zoom_.pull(std::clamp(zoom, 1.0F, kMostZoom), 3, seconds);

  // Lead the run, but only into room that neither runner needs.
  const float room = half_picture().x * zoom_.value - std::abs(gap.x) / 2 - kEasyMargin;
  const float most_lead = std::clamp(room, 0.0F, kMostLead);
  vec3 goal = (marks_[0].goal + marks_[1].goal) / 2.0F +
              along() * std::clamp(pace_ * kLeadSeconds, -most_lead, most_lead);
  const vec2 heights{marks_[0].framed_height(), marks_[1].framed_height()};
  const float rise =
      std::min(std::abs(heights.x - heights.y) / 2, kMiddleAboveFloor - kChestHeight);
  goal.y = (heights.x + heights.y) / 2 - rise;
  goal.y += (first.climb + second.climb) / 2 * kFallLead;
  for (int axis = 0; axis < 3; ++axis) focus_[axis].pull(goal[axis], 5, seconds);
}

// The springs may trail behind a fast runner. This does not.
void Camera::keep_marks_in_view() {
  const vec3 gap = Station{marks_[0].point(), along()}.local(marks_[1].point());
  zoom_.value = std::min(std::max(zoom_.value, zoom_to_fit(gap, kTightMargin)), kMostZoom);

  for (const Seat seat : {other(leader_), leader_}) {
    const View now = view();
    const vec3 chest = now.eye.local(marks_[seat].point() + kUp * kChestHeight);
    const float depth = -chest.z;
    const vec2 room = max(now.spread * depth - kTightMargin, vec2{0});
    const vec2 offset = vec2{chest} - vec2{0, now.shift * depth};
    const vec3 push = now.eye.direction(
        {offset - clamp(offset, -room, room), std::max(0.0F, now.distance / 3 - depth)});
    for (int axis = 0; axis < 3; ++axis) focus_[axis].value += push[axis];
  }
}

float Camera::zoom_to_fit(vec3 gap, float margin) const {
  const vec2 needed = (abs(vec2{gap}) / 2.0F + margin) / half_picture();
  return std::max(needed.x, needed.y) + std::abs(gap.z) / 2 / kInBend.distance;
}

vec2 Camera::half_picture() const {
  const float height = glm::mix(kOnStraight.half_height, kInBend.half_height, turning_.value);
  return vec2{aspect_, 1} * std::max(height, kLeastHalfWidth / aspect_);
}

vec3 Camera::along() const { return {std::cos(yaw_.value), 0, std::sin(yaw_.value)}; }

View Camera::view() const {
  const float turning = std::clamp(turning_.value, 0.0F, 1.0F);
  const float distance = glm::mix(kOnStraight.distance, kInBend.distance, turning) * zoom_.value;
  const float height = glm::mix(kOnStraight.eye_height, kInBend.eye_height, turning) * zoom_.value;
  const Station focus{{focus_[0].value, focus_[1].value, focus_[2].value}, along()};
  return {.eye = {focus.point({0, height, distance}), focus.along},
          .spread = half_picture() * zoom_.value / distance,
          .shift = (kMiddleAboveFloor - height) / distance,
          .distance = distance,
          .turning = turning};
}

}  // namespace handfast::render
