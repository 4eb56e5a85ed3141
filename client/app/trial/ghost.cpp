#include "client/app/trial/ghost.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>

namespace handfast::app {
namespace {

std::uint32_t index_in(std::vector<std::string>& names, const std::string& name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) names.push_back(name);
  return static_cast<std::uint32_t>(index);
}

// What leapt, as at a respawn or a change of street, is not drawn in between.
Vec2 position_between(const Posture& from, const Posture& to, Ticks part, Ticks whole) {
  constexpr Fixed kLongestStep = 8_fx;
  const Vec2 step = to.position - from.position;
  if (whole == 0 || from.street != to.street || std::max(abs(step.x), abs(step.y)) > kLongestStep) {
    return from.position;
  }
  return from.position + step * Fixed::nearest(static_cast<double>(part) / whole);
}

}  // namespace

void Ghost::record(const World& world, const State& state, Ticks at) {
  if (at > kLongest || (!keyframes.empty() && at < keyframes.back().at + kPitch)) return;
  Keyframe frame{at, {}, state.link.grip, state.link.lead, state.link.wind_up};
  for (const Runner& runner : state.runners) {
    frame.runners[static_cast<std::size_t>(runner.role)] = {
        .street = index_in(streets, world.street(runner.body.street).name),
        .position = runner.body.position,
        .velocity = runner.body.velocity,
        .motion = runner.motion,
        .kneel = runner.hand.kneel,
        .on_ground = runner.body.on_ground(),
        .faces_left = runner.facing < 0,
        .offers_hand = runner.hand.offered};
  }
  keyframes.push_back(frame);
}

std::optional<State> ghost_at(const Ghost& ghost, const World& world, Ticks at) {
  const std::vector<Keyframe>& frames = ghost.keyframes;
  if (frames.empty()) return std::nullopt;
  const auto later = std::ranges::upper_bound(frames, at, {}, &Keyframe::at);
  const auto from = later == frames.begin() ? later : std::prev(later);
  const Keyframe& to = later == frames.end() ? *from : *later;

  // The picture takes ticks of 0 for "never", and how far a reach or a wind-up has come from when
  // it began.
  const auto began = [&](auto Keyframe::*member) {
    const auto recent = std::prev(from, std::min<std::ptrdiff_t>(from - frames.begin(), 30));
    auto first = from;
    while (first != recent && (*std::prev(first)).*member == (*from).*member) --first;
    return std::min(first->at, at) + 1;
  };
  State state{.tick = at + 1,
              .link = {.grip = from->grip,
                       .since = began(&Keyframe::grip),
                       .lead = from->lead,
                       .wind_up = from->wind_up,
                       .wind_up_since = began(&Keyframe::wind_up)}};
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Posture& posture = from->runners[seat];
    const auto street = world.find_street(ghost.streets[posture.street]);
    if (!street) return std::nullopt;
    Runner& runner = state.runners[seat];
    runner.body = {*street,
                   position_between(posture, to.runners[seat], at - from->at, to.at - from->at),
                   posture.velocity, posture.on_ground ? kTerrainEntity : kNoEntity};
    runner.role = static_cast<Role>(seat);
    runner.presence = Presence::Here;
    runner.facing = posture.faces_left ? -1 : 1;
    runner.motion = posture.motion;
    runner.motion_since = state.tick;
    runner.hand.kneel = posture.kneel;
    runner.hand.offered = posture.offers_hand;
  }
  return state;
}

}  // namespace handfast::app
