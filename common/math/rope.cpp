#include "common/math/rope.hpp"

#include <cstdint>

namespace handfast {
namespace {

// Each segment lies along its tension. That is the left anchor's pull, less the weight hung before
// the segment, so one vector decides the whole shape. Newton's method finds the pull for which the
// segments add up to the span.

constexpr Fixed kTotalWeight = 16_fx;  // large, to keep precision in the tensions
constexpr Fixed kLeastPull = 0.02_fx;
constexpr Fixed kCloseEnough = 0.0004_fx;  // in segment lengths
constexpr int kMaxIterations = 24;

using PerSegment = std::array<Fixed, Rope::kMaxSegments>;

// Divides several numbers by one that is no smaller, exactly as operator/ does. Dividing is most of
// a rope's cost, and this does it once.
class Divisor {
 public:
  explicit Divisor(Fixed whole)
      : whole_{whole.raw}, inverse_{(std::int64_t{Fixed::kOne} << kSpareBits) / whole_} {}

  [[nodiscard]] Fixed share(Fixed part) const {
    const std::int64_t size = abs(part).raw;
    std::int64_t quotient = size * inverse_ >> kSpareBits;
    // The inverse was rounded down, which can leave this one short.
    if ((quotient + 1) * whole_ <= size * Fixed::kOne) ++quotient;
    return Fixed::from_raw(quotient * sign(part));
  }

 private:
  static constexpr int kSpareBits = 31;

  std::int64_t whole_;
  std::int64_t inverse_;
};

// As operator/, but in 32 bits, where dividing is several times as quick.
Fixed part_of(Fixed whole, std::int32_t parts) { return {whole.raw / parts}; }

PerSegment weight_before_each(std::span<const Fixed> weights) {
  Fixed total = Fixed::from_raw(1);
  for (const Fixed weight : weights) total += weight;
  PerSegment before{};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    before[i + 1] = before[i] + product(weights[i], kTotalWeight) / total;
  }
  return before;
}

// Exact for a nearly taut and level rope.
Vec2 guess_pull(std::span<const Fixed> before, Vec2 span) {
  const auto count = static_cast<std::int32_t>(before.size());
  Fixed mean;
  for (const Fixed weight : before) mean += part_of(weight, count);
  Wide spread;
  for (const Fixed weight : before) spread = spread + square(weight - mean);
  const Fixed slack = std::max(Fixed::from_int(count) - length(span), 0.001_fx);
  const Fixed level = span.x / std::max(length(span), 0.001_fx);
  const Fixed tension = sqrt(spread) / sqrt(product(slack, 2_fx)) * level;
  return with_length(span, std::max(tension, kLeastPull)) + Vec2{{}, mean};
}

// Nothing once the pull is good enough.
Vec2 newton_step(std::span<const Fixed> before, Vec2 span, Vec2 pull) {
  std::array<Vec2, Rope::kMaxSegments> tensions{};
  PerSegment sizes{};
  Fixed least = 1000_fx;
  for (std::size_t i = 0; i < before.size(); ++i) {
    tensions[i] = {pull.x, pull.y - before[i]};
    sizes[i] = length(tensions[i]);
    least = std::min(least, sizes[i]);
  }

  // The derivative is scaled by the least tension, which keeps its terms near 1.
  Vec2 miss = span;
  Fixed xx;
  Fixed xy;
  Fixed yy;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Divisor size{sizes[i]};
    const Vec2 along{size.share(tensions[i].x), size.share(tensions[i].y)};
    const Fixed scale = size.share(least);
    miss -= along;
    xx += along.y * along.y * scale;
    xy -= along.x * along.y * scale;
    yy += along.x * along.x * scale;
  }
  if (is_within(miss, kCloseEnough)) return {};

  const Fixed determinant = std::max(narrow(product(xx, yy) - square(xy)), 0.001_fx);
  const Vec2 step{(product(yy, miss.x) - product(xy, miss.y)) / determinant,
                  (product(xx, miss.y) - product(xy, miss.x)) / determinant};
  // A longer step could swing the slackest segment right round.
  return limit(step, 0.5_fx) * least;
}

}  // namespace

Fixed rope_length(Vec2 left, Vec2 right, Fixed hang) {
  const Vec2 half = (right - left) / 2;
  return length(half + Vec2{{}, hang}) + length(half - Vec2{{}, hang});
}

Rope hang_rope(Vec2 left, Vec2 right, Fixed length, std::span<const Fixed> weights) {
  Rope rope{.segments = weights.size() + 1};
  const auto count = static_cast<std::int32_t>(rope.segments);
  const Fixed segment = length / count;
  const Vec2 span{(right.x - left.x) / segment, (right.y - left.y) / segment};
  const PerSegment all_before = weight_before_each(weights);
  const auto before = std::span{all_before}.first(rope.segments);

  Vec2 pull = guess_pull(before, span);
  for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
    pull.x = std::max(pull.x, kLeastPull);
    const Vec2 step = newton_step(before, span, pull);
    if (step == Vec2{}) break;
    pull += step;
  }

  rope.joints[0] = left;
  for (std::size_t i = 0; i < rope.segments; ++i) {
    rope.joints[i + 1] = rope.joints[i] + with_length({pull.x, pull.y - before[i]}, segment);
  }
  // Share out what rounding left over, so that the rope ends exactly on its anchor.
  const Vec2 miss = right - rope.joints[rope.segments];
  for (std::int32_t i = 1; i <= count; ++i) {
    rope.joints[i] += {part_of(miss.x * i, count), part_of(miss.y * i, count)};
  }
  return rope;
}

}  // namespace handfast
