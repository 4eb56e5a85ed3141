#include "common/level/damage_effect.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "common/level/object.hpp"

namespace handfast {
namespace {

constexpr DamageEffect kUsualFire{
    .total = 2_fx,
    .inner_radius = 1_fx,
    .outer_radius = 4_fx,
    .inner_multiplier = 1_fx,
    .outer_multiplier = 0_fx,
    .curve = {.keys = {{{0_fx, 0.25_fx}, {0.25_fx, 1_fx}, {0.75_fx, 0_fx}}}, .count = 3}};

// The curve in the middle of a tick.
std::int64_t weight_of(const Curve& curve, Ticks age) {
  return curve.at(Fixed::ratio(std::int64_t{age} * 2 + 1, std::int64_t{kTicksPerSecond} * 2)).raw;
}

Result<> check_keys(std::span<const Fixed> numbers) {
  if (numbers.size() % 2 != 0) return fail("its curve needs a time and a strength for every key");
  if (numbers.size() == 2 || numbers.size() > 2 * Curve::kMostKeys) {
    return fail("its curve needs from 2 to " + std::to_string(Curve::kMostKeys) + " keys");
  }
  for (std::size_t i = 2; i < numbers.size(); i += 2) {
    const std::string key = "key " + std::to_string(i / 2 + 1) + " of its curve";
    if (numbers[i] <= numbers[i - 2]) return fail(key + " must be later than the one before");
    if (numbers[i] > Fixed::ratio(kLongestEffect, kTicksPerSecond)) {
      return fail(key + " is later than " + std::to_string(kLongestEffect / kTicksPerSecond) +
                  " s");
    }
  }
  return {};
}

}  // namespace

Ticks DamageEffect::duration() const {
  return static_cast<Ticks>(std::max((curve.end() * kTicksPerSecond + 0.5_fx).floor(), 1));
}

Fixed DamageEffect::multiplier_at(Fixed distance) const {
  if (distance > outer_radius) return {};
  if (distance <= inner_radius) return inner_multiplier;
  return inner_multiplier + product(outer_multiplier - inner_multiplier, distance - inner_radius) /
                                (outer_radius - inner_radius);
}

Dose DamageEffect::dose_at(Ticks age) const {
  std::int64_t before = 0;
  std::int64_t after = 0;
  std::int64_t whole = 0;
  for (Ticks tick = 0, ticks = duration(); tick < ticks; ++tick) {
    whole += weight_of(curve, tick);
    if (tick < age) before = whole;
    if (tick <= age) after = whole;
  }
  if (whole == 0) return {};
  return {Fixed::from_raw(total.raw * before / whole), Fixed::from_raw(total.raw * after / whole)};
}

Fixed DamageEffect::strength_at(Fixed age) const {
  const Fixed peak = curve.peak();
  return peak > Fixed{} ? curve.at(age / kTicksPerSecond) / peak : Fixed{};
}

const DamageEffect& usual_fire() { return kUsualFire; }

DamageEffect damage_effect_of(const Object& object) {
  DamageEffect effect{
      object.number(Property::Total),           object.number(Property::InnerRadius),
      object.number(Property::OuterRadius),     object.number(Property::InnerMultiplier),
      object.number(Property::OuterMultiplier), kUsualFire.curve};
  const std::span<const Fixed> numbers = object.numbers(Property::Curve);
  const std::span<const Fixed> linear = object.numbers(Property::LinearKeys);
  if (!numbers.empty()) effect.curve.count = numbers.size() / 2;
  for (std::size_t i = 0; i < effect.curve.count; ++i) {
    Curve::Key& key = effect.curve.keys[i];
    if (!numbers.empty()) key = {numbers[2 * i], numbers[2 * i + 1]};
    const Fixed number = Fixed::from_int(static_cast<std::int64_t>(i) + 1);
    key.is_linear = std::ranges::find(linear, number) != linear.end();
  }
  return effect;
}

Result<> check_damage_effect(const Object& object) {
  if (auto keys = check_keys(object.numbers(Property::Curve)); !keys) return keys;
  const DamageEffect effect = damage_effect_of(object);
  if (effect.inner_radius > effect.outer_radius) {
    return fail("its inner_radius is greater than its outer_radius");
  }
  const auto count = static_cast<std::int32_t>(effect.curve.count);
  for (const Fixed key : object.numbers(Property::LinearKeys)) {
    if (key != Fixed::from_int(key.floor()) || key.floor() > count) {
      return fail("linear_keys must be whole numbers from 1 to " + std::to_string(count));
    }
  }
  if (effect.dose_at(effect.duration()).after != effect.total) {
    return fail("its curve is 0 on every tick, so it could never deal its total");
  }
  return {};
}

}  // namespace handfast
