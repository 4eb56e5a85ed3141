#include "common/level/classes/rows.hpp"

#include <utility>

#include "common/base/time.hpp"

namespace handfast::rows {

PropertySpec flag(Property key, Words name, bool fallback, Words help) {
  return {key, name, PropertyType::Flag, fallback ? 1 : 0, 0, 1, {}, help};
}

PropertySpec whole(Property key, Words name, int fallback, int least, int most, Words help) {
  return {key, name, PropertyType::Whole, fallback, least, most, {}, help};
}

PropertySpec number(Property key, Words name, Fixed fallback, Fixed least, Fixed most, Words help) {
  return {key, name, PropertyType::Number, fallback.raw, least.raw, most.raw, {}, help};
}

PropertySpec seconds(std::int32_t fallback_ticks, std::int32_t least_ticks, Words help) {
  constexpr std::int32_t kTenMinutes = 600 * kTicksPerSecond;
  return {Property::Seconds,
          "seconds",
          PropertyType::Seconds,
          fallback_ticks,
          least_ticks,
          kTenMinutes,
          {},
          help};
}

PropertySpec duration(Property key, Words name, std::int32_t fallback_ticks, Words help) {
  PropertySpec spec = seconds(fallback_ticks, 0, help);
  spec.key = key;
  spec.name = name;
  return spec;
}

PropertySpec choice(Property key, Words name, std::vector<Words> choices, Words help) {
  const auto last = static_cast<std::int32_t>(choices.size()) - 1;
  return {key, name, PropertyType::Choice, 0, 0, last, std::move(choices), help};
}

PropertySpec wires(Property key, Words name, Words help) {
  return {key, name, PropertyType::Wires, 0, 0, 0, {}, help};
}

PropertySpec numbers(Property key, Words name, Fixed least, Fixed most, Words help) {
  return {key, name, PropertyType::Numbers, 0, least.raw, most.raw, {}, help};
}

PropertySpec text(Property key, Words name, Words help) {
  return {key, name, PropertyType::Text, 0, 0, 0, {}, help};
}

PropertySpec file(Property key, Words name, Words help) {
  return {key, name, PropertyType::File, 0, 0, 0, {}, help};
}

PropertySpec global() {
  return flag(Property::Global, "global", false, "It never resets when its street sleeps.");
}

PropertySpec needs_all() {
  return flag(Property::NeedsAll, "needs_all", false, "Every wire must be on, not just one.");
}

PropertySpec inverted() {
  return flag(Property::Inverted, "inverted", false, "It acts while its wires are off.");
}

PropertySpec material() {
  return choice(Property::Material, "material", {"stone", "grass", "sand", "ice"},
                "Sets its friction.");
}

PropertySpec rough() {
  return flag(Property::Rough, "rough", false, "Its walls allow a wall slide and a wall jump.");
}

PropertySpec shape() {
  return choice(Property::Shape, "shape",
                {"box", "circle", "rising_line", "falling_line", "lower_left", "lower_right",
                 "upper_left", "upper_right"},
                "What fills its rectangle. A triangle is named by its right angle.");
}

PropertySpec wired_to(Words help) { return wires(Property::WiredTo, "wired_to", help); }

PropertySpec side(Words help) { return choice(Property::Side, "side", {"right", "left"}, help); }

}  // namespace handfast::rows
