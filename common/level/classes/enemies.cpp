#include "common/level/classes/rows.hpp"

namespace handfast::rows {

std::vector<ClassSpec> enemies() {
  return {{ObjectClass::Enemy, "enemy", Geometry::Spot, true, "On once it is beaten.", {global()}},
          {ObjectClass::Ally, "ally", Geometry::Spot, true, "On once it is at work.", {global()}}};
}

}  // namespace handfast::rows
