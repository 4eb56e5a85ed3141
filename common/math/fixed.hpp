#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace handfast {

// Q16.16. Every result rounds towards zero, so a move to the left mirrors one to the right.
// Overflow wraps: a senseless snapshot must not be undefined behaviour.
struct Fixed {
  static constexpr std::int32_t kOne = 1 << 16;

  std::int32_t raw = 0;

  static constexpr Fixed from_raw(std::int64_t bits) { return {static_cast<std::int32_t>(bits)}; }
  static constexpr Fixed from_int(std::int64_t whole) { return from_raw(whole * kOne); }
  static constexpr Fixed ratio(std::int64_t over, std::int64_t under) {
    return from_raw(over * kOne / under);
  }
  // For constants, and for compiling worlds. The simulation never calls it at run time.
  static constexpr Fixed nearest(double value) {
    const double scaled = value * kOne;
    const auto whole = static_cast<std::int64_t>(scaled);
    return from_raw(whole + static_cast<std::int64_t>((scaled - static_cast<double>(whole)) * 2));
  }

  [[nodiscard]] constexpr std::int32_t floor() const { return raw >> 16; }
  [[nodiscard]] constexpr double to_double() const { return static_cast<double>(raw) / kOne; }
  [[nodiscard]] constexpr float to_float() const { return static_cast<float>(to_double()); }

  constexpr auto operator<=>(const Fixed&) const = default;
};

consteval Fixed operator""_fx(long double value) {
  return Fixed::nearest(static_cast<double>(value));
}
consteval Fixed operator""_fx(unsigned long long whole) {
  return Fixed::from_int(static_cast<std::int64_t>(whole));
}

constexpr Fixed operator-(Fixed a) { return Fixed::from_raw(-std::int64_t{a.raw}); }
constexpr Fixed operator+(Fixed a, Fixed b) { return Fixed::from_raw(std::int64_t{a.raw} + b.raw); }
constexpr Fixed operator-(Fixed a, Fixed b) { return Fixed::from_raw(std::int64_t{a.raw} - b.raw); }
constexpr Fixed operator*(Fixed a, Fixed b) {
  return Fixed::from_raw(std::int64_t{a.raw} * b.raw / Fixed::kOne);
}
constexpr Fixed operator/(Fixed a, Fixed b) { return Fixed::ratio(a.raw, b.raw); }
constexpr Fixed operator*(Fixed a, std::int64_t times) { return Fixed::from_raw(a.raw * times); }
constexpr Fixed operator/(Fixed a, std::int64_t parts) { return Fixed::from_raw(a.raw / parts); }
constexpr Fixed& operator+=(Fixed& a, Fixed b) { return a = a + b; }
constexpr Fixed& operator-=(Fixed& a, Fixed b) { return a = a - b; }

constexpr Fixed abs(Fixed a) { return a.raw < 0 ? -a : a; }
constexpr int sign(std::int64_t a) { return static_cast<int>(a > 0) - static_cast<int>(a < 0); }
constexpr int sign(Fixed a) { return sign(a.raw); }
constexpr Fixed limit(Fixed a, Fixed most) { return std::clamp(a, -most, most); }
constexpr Fixed approach(Fixed from, Fixed to, Fixed step) { return from + limit(to - from, step); }
constexpr Fixed lerp(Fixed from, Fixed to, Fixed share) { return from + (to - from) * share; }

// Q32.32: the exact product of two Fixed, since 182 squared does not fit in one.
struct Wide {
  std::int64_t raw = 0;

  constexpr auto operator<=>(const Wide&) const = default;
};

constexpr Wide product(Fixed a, Fixed b) { return {std::int64_t{a.raw} * b.raw}; }
constexpr Wide square(Fixed a) { return product(a, a); }
constexpr Wide operator+(Wide a, Wide b) {
  return {static_cast<std::int64_t>(static_cast<std::uint64_t>(a.raw) +
                                    static_cast<std::uint64_t>(b.raw))};
}
constexpr Wide operator-(Wide a, Wide b) {
  return {static_cast<std::int64_t>(static_cast<std::uint64_t>(a.raw) -
                                    static_cast<std::uint64_t>(b.raw))};
}
constexpr Fixed operator/(Wide a, Fixed b) { return Fixed::from_raw(a.raw / b.raw); }
constexpr Fixed narrow(Wide a) { return Fixed::from_raw(a.raw / Fixed::kOne); }

// Rounded down. Zero for a negative number.
Fixed sqrt(Wide a);

}  // namespace handfast
