#include "common/level/object.hpp"

#include <utility>

namespace handfast {

Object make_object(ObjectClass kind, std::string name, Box area) {
  Object object{.name = std::move(name), .kind = kind, .area = area};
  for (const PropertySpec& property : spec_of(kind).properties) {
    object.set(property.key, property.fallback);
  }
  return object;
}

}  // namespace handfast
