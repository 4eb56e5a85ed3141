#include "client/render/particles/bursts.hpp"

#include <cstddef>

#include "client/render/dice.hpp"
#include "client/render/moment.hpp"
#include "client/render/particles/sprays.hpp"

namespace handfast::render {
namespace {

constexpr std::size_t kMostParticles = 1500;
constexpr float kFlashSeconds = 0.3F;
constexpr float kShakeSeconds = 0.32F;
constexpr float kMostShake = 0.2F;

// Calls visit(event, its age in seconds), newest first. Of two tellings of an event, the later
// holds.
void for_each_recent(const World& world, const Frame& frame, auto&& visit) {
  const std::span<const Event> events = frame.recent_events;
  for (std::size_t i = events.size(); i-- > 0;) {
    const Event& event = events[i];
    if (event.tick > frame.current->tick || event.place.street >= world.streets().size()) continue;
    const bool retold = std::ranges::any_of(events.subspan(i + 1), [&](const Event& later) {
      return later.entity == event.entity && later.kind == event.kind &&
             later.counter == event.counter;
    });
    if (!retold) visit(event, ticks_since(frame, event.tick) / kTicksPerSecond);
  }
}

Dice dice_of(const Event& event) {
  return Dice{event.entity, event.counter, static_cast<int>(event.kind)};
}

struct Flight {
  vec2 offset{};
  vec2 velocity{};
};

// Under gravity and drag. What is heavy keeps its speed for longer.
Flight fly(vec2 launch, float weight, float seconds) {
  const float lag = weight > 10 ? 0.45F : 0.17F;
  const vec2 final_velocity{0, -weight * lag};
  const float slowed = catch_up(seconds, lag);
  return {final_velocity * seconds + (launch - final_velocity) * lag * slowed,
          mix(launch, final_velocity, slowed)};
}

void add_spray(Particles& particles, const Spray& spray, Colour colour, const Station& station,
               float seconds, Dice dice) {
  for (int i = 0; i < spray.count && particles.size() < kMostParticles; ++i) {
    const float bearing =
        (static_cast<float>(i) + dice.between(0, 1)) / static_cast<float>(spray.count);
    const vec2 launch = unit(kTau * bearing) * spray.pace * dice.between(0.45F, 1);
    const float age = seconds / (spray.life * dice.between(0.7F, 1));
    const float radius = spray.radius * (spray.count == 1 ? 1 : dice.between(0.7F, 1.25F));
    const float spin = dice.either_way(1);
    if (age >= 1) continue;

    const Flight flight = fly(launch + vec2{0, spray.lift}, spray.weight, seconds);
    float roll = 0.4F * spin;
    if (spray.book == Flipbook::Drop) roll = std::atan2(flight.velocity.y, flight.velocity.x);
    if (spray.book == Flipbook::Chip) roll = spin * (kPi + 9 * seconds);
    particles.push_back({station.point({flight.offset + vec2{0, spray.height}, 0.4F}), radius,
                         colour, spray.book, age, roll, 0.92F * ease(1, 0.85F, age)});
  }
}

}  // namespace

void add_bursts(Particles& particles, Lights& flashes, const World& world, const Frame& frame) {
  for_each_recent(world, frame, [&](const Event& event, float seconds) {
    const Station station = station_at(world, event.place);
    const Role role = frame.current->runners[event.entity == runner_entity(1) ? 1 : 0].role;
    Dice dice = dice_of(event);
    for (const Spray& spray : sprays()) {
      if (spray.kind != event.kind) continue;
      const Dice own = dice.split();
      if (seconds >= spray.life) continue;
      add_spray(particles, spray, spray.colour.value_or(colour_of(role)), station, seconds, own);
    }
    for (const Jolt& jolt : jolts()) {
      if (jolt.kind != event.kind || jolt.flash_radius == 0 || seconds >= kFlashSeconds) continue;
      flashes.push_back({station.point({0, 0.5F, 0.5F}), jolt.flash, jolt.flash_radius,
                         ease(kFlashSeconds, 0, seconds)});
    }
  });
}

vec2 shake_at(vec3 focus, const World& world, const Frame& frame) {
  vec2 sum{0};
  if (!frame.shakes) return sum;
  for_each_recent(world, frame, [&](const Event& event, float seconds) {
    if (seconds >= kShakeSeconds) return;
    for (const Jolt& jolt : jolts()) {
      if (jolt.kind != event.kind) continue;
      const float nearness = ease(30, 12, distance(station_at(world, event.place).origin, focus));
      const vec2 swing{dice_of(event).either_way(0.7F) * std::sin(47 * seconds),
                       std::sin(61 * seconds)};
      sum += swing * jolt.shake * nearness * ease(kShakeSeconds, 0, seconds);
    }
  });
  return clamp(sum, -kMostShake, kMostShake);
}

}  // namespace handfast::render
