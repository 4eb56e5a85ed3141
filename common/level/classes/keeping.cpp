#include <algorithm>

#include "common/level/classes/rows.hpp"

namespace handfast::rows {

PropertySpec raises(Words help) { return wires(Property::Raises, "flag", help); }

std::vector<ClassSpec> keeping() {
  // clang-format off
  return {
    {ObjectClass::Flag, "flag", Geometry::Spot, true,
     "An unseen switch that stays on for good once it is raised.",
     {wired_to("Switches that raise it."), needs_all()}},
  };
  // clang-format on
}

void add_keeping(ClassSpec& spec) {
  const auto lacks = [&](Property key) {
    return std::ranges::find(spec.properties, key, &PropertySpec::key) == spec.properties.end();
  };
  if (spec.is_switch && spec.kind != ObjectClass::Flag && lacks(Property::Raises)) {
    spec.properties.push_back(raises("A flag that it raises when on, and that then keeps it on."));
  }
  if (lacks(Property::Global)) spec.properties.push_back(global());
}

}  // namespace handfast::rows
