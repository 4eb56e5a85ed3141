#include <vector>

#include "common/level/classes/rows.hpp"
#include "common/level/limits.hpp"

namespace handfast::rows {
namespace {

PropertySpec leads_to() {
  return text(Property::To, "to", "The other street. Left empty, it is found from the plan.");
}

PropertySpec lies_at() {
  constexpr Fixed kMargin = Fixed::from_int(kStreetMargin);
  return numbers(Property::At, "at", -kMargin, Fixed::from_int(kMaxStreetLength) + kMargin,
                 "The x of its middle on the other street. Left empty, it is found from the plan.");
}

PropertySpec one_way() { return flag(Property::OneWay, "one_way", false, "There is no way back."); }

}  // namespace

std::vector<ClassSpec> ways() {
  // clang-format off
  return {
    {ObjectClass::Alley, "alley", Geometry::Area, false,
     "The mouth of another street. Hand in hand the pair turns in; a lone runner leaps its gap.",
     {leads_to(), lies_at(), one_way()}},
    {ObjectClass::Gate, "gate", Geometry::Area, false,
     "Once both runners are inside, they go on along a street that overlaps this one.",
     {leads_to(), lies_at(), side("The way that runners go through it to the other street."),
      one_way()}},
    {ObjectClass::Drop, "drop", Geometry::Area, false,
     "What falls into it goes on falling in a street below.", {leads_to(), lies_at()}},
  };
  // clang-format on
}

}  // namespace handfast::rows
