#include "client/audio/ear.hpp"

#include <algorithm>
#include <cmath>

#include "client/audio/effects.hpp"
#include "common/base/random.hpp"
#include "common/sim/signals.hpp"

namespace handfast::audio {
namespace {

constexpr float kHalfScreen = 14;  // tiles

float tiles(Fixed length) { return static_cast<float>(length.to_double()); }
float span_of(Vec2 offset) { return std::hypot(tiles(offset.x), tiles(offset.y)); }

// It is as loud as it is near to either listener, and lies to one side of the picture's middle.
std::optional<Placing> placed(const World& world, const State& state,
                              std::array<bool, kSeats> listeners, Place source) {
  constexpr float kWidest = 0.8F;  // one ear alone sounds broken
  if (source.street >= world.streets().size()) return std::nullopt;
  float nearest = Ear::kEarshot;
  float aside = 0;
  float heard_by = 0;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Body& body = state.runners[seat].body;
    const auto seen = listeners[seat] ? world.seen_from(body.street, source) : std::nullopt;
    if (!seen || span_of(*seen - body.position) >= Ear::kEarshot) continue;
    nearest = std::min(nearest, span_of(*seen - body.position));
    aside += tiles(seen->x - body.position.x);
    ++heard_by;
  }
  if (heard_by == 0) return std::nullopt;
  const float near = std::min(1.F, (Ear::kEarshot - nearest) / (Ear::kEarshot - kHalfScreen / 2));
  return Placing{near * near, kWidest * std::clamp(aside / heard_by / kHalfScreen, -1.F, 1.F)};
}

float varied_pitch(std::uint64_t seed) {
  return static_cast<float>(0.94 + 0.12 * Random{seed}.unit());
}

}  // namespace

std::string_view Ear::Gait::advance(const World& world, const State& state, const Runner& runner) {
  constexpr float kLongestStride = 3;  // more is a leap of the picture, and no step
  if (state.tick == tick) return {};
  tick = state.tick;
  const auto before = place && place->street < world.streets().size()
                          ? world.seen_from(runner.body.street, *place)
                          : std::nullopt;
  place = runner.body.place();
  const Tread tread = tread_of(runner);
  const float moved = before ? span_of(runner.body.position - *before) : 0;
  // On the ground, velocity is relative to it: riding a platform is not walking.
  const bool rides = runner.motion == Motion::Free && runner.body.velocity.x == Fixed{};
  if (tread.effect.empty() || rides || moved > kLongestStride) {
    travelled = 0;
    return {};
  }
  travelled += moved;
  if (travelled < tread.every) return {};
  travelled = std::fmod(travelled, tread.every);
  ++strides;
  return tread.effect;
}

std::vector<Cue> Ear::listen(const World& world, const State& state, std::span<const Event> events,
                             std::array<bool, kSeats> listeners) {
  constexpr float kCarriedGain = 0.6F;
  std::vector<Cue> cues;
  const auto hear = [&](Effect effect, Place source, std::uint64_t seed) {
    // Both runners' landings, as one, would only be twice as loud.
    if (effect.name.empty() || std::ranges::count(cues, effect.name, &Cue::effect) > 0) return;
    Placing placing = placed(world, state, listeners, source).value_or(Placing{.gain = 0});
    if (effect.carries) placing.gain = std::max(placing.gain, kCarriedGain);
    if (!effect.is_note) placing.pitch = varied_pitch(seed);
    if (placing.gain > 0) cues.push_back({effect.name, placing});
  };

  for (const Event& event : events) {
    const Object* source = world.find_object(event.entity);
    hear(effect_of(event.kind, source != nullptr ? source->kind : ObjectClass::Marker), event.place,
         std::uint64_t{event.entity} << 32U | event.counter);
  }
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Runner& runner = state.runners[seat];
    const std::string_view tread = gaits_[seat].advance(world, state, runner);
    hear({tread}, runner.body.place(), gaits_[seat].strides * kSeats + seat);
  }

  const auto countdown = countdown_of(state);
  // Only a lower number is new: a rollback may bring back the one before.
  if (countdown && (!count_ || countdown->number < *count_ || *count_ + 1 < countdown->number)) {
    cues.push_back({countdown->number == 0 ? "go" : "count"});
    count_ = countdown->number;
  }
  if (!countdown) count_.reset();
  return cues;
}

}  // namespace handfast::audio
