#include "client/render/split.hpp"

#include "client/render/moment.hpp"
#include "client/render/sky.hpp"

namespace handfast::render {
namespace {

// How far back the shared camera stands when the picture splits, and when it joins again.
constexpr float kPartingDistance = 54;
constexpr float kJoiningDistance = 45;
constexpr float kPartingSeconds = 1.2F;
constexpr float kLongestGlide = 90;  // a pane cuts to a runner who is further off

vec3 focus_of(const View& view) { return view.eye.point({0, 0, -view.distance}); }

// `margin` is a share of the picture.
bool frames_well(const View& view, vec3 chest, float margin) {
  const std::optional<vec2> seen = view.project(chest);
  const float depth = view.depth_of(chest) / view.distance;
  return seen && std::max(std::abs(seen->x), std::abs(seen->y)) < 1 - margin &&
         std::abs(depth - 1) < 0.6F - margin;
}

View cropped(View view, vec2 corner, vec2 size) {
  const vec2 middle = (2.0F * corner + size - 1.0F) * view.spread;
  view.aside += middle.x;
  view.shift -= middle.y;
  view.spread *= size;
  return view;
}

View between(const View& from, const View& to, float share) {
  const auto blend = [&](auto View::*member) { return glm::mix(from.*member, to.*member, share); };
  const float yaw = std::atan2(from.eye.along.z, from.eye.along.x);
  const float swing = std::remainder(std::atan2(to.eye.along.z, to.eye.along.x) - yaw, kTau);
  const vec2 way = unit(yaw + swing * share);
  const Station focus{mix(focus_of(from), focus_of(to), share), {way.x, 0, way.y}};

  View view = to;
  view.distance = blend(&View::distance);
  view.eye = {focus.point({0, 0, view.distance}), focus.along};
  view.spread = blend(&View::spread);
  view.shift = blend(&View::shift);
  view.aside = blend(&View::aside);
  view.turning = blend(&View::turning);
  return view;
}

// A runner may stand in the partner's half of the shared picture. Their pane gives them up to the
// other only at the last, when the two are all but one picture.
View holding(View view, vec3 chest, float share) {
  constexpr float kRoom = 0.9F;
  const std::optional<vec2> seen = view.project(chest);
  if (!seen) return view;
  const vec2 push = (*seen - clamp(*seen, -kRoom, kRoom)) * view.spread * ease(0, 0.25F, share);
  view.aside += push.x;
  view.shift += push.y;
  return view;
}

}  // namespace

void Split::update(const World& world, const Frame& frame, float aspect) {
  const View shared = shared_.follow(world, frame, aspect);
  std::array<vec3, kSeats> chests{};
  for (Seat seat = 0; seat < kSeats; ++seat) {
    chests[seat] = station_at(world, runner_spot(world, frame, seat)).origin + kUp * 0.8F;
  }
  const float margin = apart_ ? 0.12F : 0;
  const bool together = shared.distance < (apart_ ? kJoiningDistance : kPartingDistance) &&
                        frames_well(shared, chests[0], margin) &&
                        frames_well(shared, chests[1], margin);
  apart_ = frame.may_split && frame.followed[0] && frame.followed[1] && !together;

  const bool cut = frame.cut || !placed_;
  const bool opens = progress_ == 0 || cut;
  placed_ = true;
  const float step = cut ? 1 : std::max(frame.seconds, 0.0F) / kPartingSeconds;
  progress_ = std::clamp(progress_ + (apart_ ? step : -step), 0.0F, 1.0F);
  const Pane whole{.view = shared, .moon = moon_ray(shared), .followed = frame.followed};
  panes_.assign(progress_ > 0 ? 2 : 1, whole);
  if (progress_ == 0) return;

  if (opens) lay_out(shared, chests, aspect);
  const vec2 size = stacked_ ? vec2{1, 0.5F} : vec2{0.5F, 1};
  for (Seat seat = 0; seat < kSeats; ++seat) {
    Frame alone = frame;
    alone.followed = {seat == 0, seat == 1};
    alone.cut = opens;
    const View own = own_[seat].follow(world, alone, aspect * size.x / size.y);
    const float share = distance(focus_of(own), focus_of(shared)) > kLongestGlide ? 1 : parting();
    const vec2 corner = seat == first_ ? vec2{0} : 1.0F - size;
    panes_[pane_of(seat)] = {
        holding(between(cropped(shared, corner, size), own, share), chests[seat], share),
        mix(whole.moon, moon_ray(own), share), corner, size, alone.followed};
  }
}

// Each runner keeps the side of the picture that they were on.
void Split::lay_out(const View& shared, std::array<vec3, kSeats> chests, float aspect) {
  const vec3 gap = shared.eye.local(chests[1]) - shared.eye.local(chests[0]);
  stacked_ = aspect < 1 || (aspect < 2 && std::abs(gap.y) > 1.5F * length(ground_plan(gap)));
  first_ = (stacked_ ? gap.y <= 0 : gap.x >= 0) ? 0 : 1;
}

}  // namespace handfast::render
