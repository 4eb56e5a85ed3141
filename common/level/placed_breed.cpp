// What a placed enemy's properties make of its breed.

#include <algorithm>
#include <functional>
#include <string>

#include "common/level/breeds.hpp"

namespace handfast {
namespace {

constexpr std::size_t kNumbersInBox = 4;

Few<Fixed, 2> lines_of(std::span<const Fixed> numbers) {
  Few<Fixed, 2> lines;
  for (const Fixed line : numbers) lines.push_back(line);
  return lines;
}

// Lines or boxes replace the breed's, and then it is all hurt until responses say otherwise.
Split split_of(const Object& object, Split split) {
  const auto columns = object.numbers(Property::SplitColumns);
  const auto rows = object.numbers(Property::SplitRows);
  const auto corners = object.numbers(Property::SplitBoxes);
  if (!columns.empty() || !rows.empty() || !corners.empty()) {
    split = {.columns = lines_of(columns), .rows = lines_of(rows)};
    for (std::size_t i = 0; i + kNumbersInBox <= corners.size(); i += kNumbersInBox) {
      const Vec2 corner{corners[i], corners[i + 1]};
      split.boxes.push_back({corner, corner + Vec2{corners[i + 2], corners[i + 3]}});
    }
  }
  const auto listed = parse_responses(object.text(Property::PartResponses));
  if (listed && !listed->empty()) split.responses = *listed;
  if (split.responses.size() == 1) {
    while (split.responses.size() < split.parts()) split.responses.push_back(split.responses[0]);
  }
  return split;
}

Result<> check_lines(std::span<const Fixed> lines, const std::string& name) {
  if (lines.size() > 2) return fail("'" + name + "' takes one or two lines");
  if (std::ranges::adjacent_find(lines, std::greater_equal{}) != lines.end()) {
    return fail("the second line of '" + name + "' must be greater than the first");
  }
  return {};
}

Result<> check_boxes(const Object& object) {
  const auto corners = object.numbers(Property::SplitBoxes);
  if (corners.empty()) return {};
  if (!object.numbers(Property::SplitColumns).empty() ||
      !object.numbers(Property::SplitRows).empty()) {
    return fail("a hitbox is split by 'boxes' or by 'columns' and 'rows', but not by both");
  }
  if (corners.size() % kNumbersInBox != 0 || corners.size() > kNumbersInBox * kMaxParts) {
    return fail("'boxes' takes an x, a y, a width and a height for each of up to " +
                std::to_string(kMaxParts) + " boxes");
  }
  for (std::size_t i = 0; i < corners.size(); i += kNumbersInBox) {
    if (corners[i + 2] <= Fixed{} || corners[i + 3] <= Fixed{}) {
      return fail("box " + std::to_string(i / kNumbersInBox + 1) + " of 'boxes' has no size");
    }
  }
  return {};
}

Result<> check_responses(const Object& object) {
  const auto listed = parse_responses(object.text(Property::PartResponses));
  if (!listed) return fail(listed.error());
  const Split split = hitboxes_of(object)[0].split;
  if (split.responses.size() == split.parts()) return {};
  return fail("'responses' lists " + std::to_string(split.responses.size()) +
              ", but the hitbox is split into " + std::to_string(split.parts()));
}

}  // namespace

const Breed& breed_of(const Object& object) {
  return breeds_of(object.kind)[static_cast<std::size_t>(object.whole(Property::Breed))];
}

Fixed health_of(const Object& object) {
  const Fixed placed = object.number(Property::Health);
  return placed > Fixed{} ? placed : breed_of(object).health;
}

Hitboxes hitboxes_of(const Object& object) {
  Hitboxes hitboxes = breed_of(object).hitboxes;
  if (object.kind != ObjectClass::Enemy) return hitboxes;
  Hitbox& first = hitboxes[0];
  const SolidSides sides{object.flag(Property::SolidTop), object.flag(Property::SolidRight),
                         object.flag(Property::SolidBottom), object.flag(Property::SolidLeft)};
  const std::int32_t shape = object.whole(Property::HitShape);
  if (shape > 0) first.shape = static_cast<ShapeKind>(shape - 1);
  if (shape > 0 || !(sides.top && sides.right && sides.bottom && sides.left)) first.sides = sides;
  first.split = split_of(object, first.split);
  return hitboxes;
}

Result<> check_hitbox(const Object& object) {
  return check_lines(object.numbers(Property::SplitColumns), "columns")
      .and_then([&] { return check_lines(object.numbers(Property::SplitRows), "rows"); })
      .and_then([&] { return check_boxes(object); })
      .and_then([&] { return check_responses(object); });
}

}  // namespace handfast
