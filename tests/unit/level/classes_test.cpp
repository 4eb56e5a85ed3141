#include "common/level/classes.hpp"

#include <gtest/gtest.h>

#include <set>

namespace handfast {
namespace {

TEST(Classes, EachHasARowAndANameOfItsOwn) {
  std::set<std::string_view> names{""};
  for (std::size_t number = 0; number < kObjectClassCount; ++number) {
    const std::string_view name = spec_of(static_cast<ObjectClass>(number)).name;
    EXPECT_TRUE(names.insert(name).second)
        << "class " << number << " needs a row in common/level/classes, and not '" << name << "'";
  }
}

TEST(Classes, EachPropertyHasASlotOfItsOwnAndADefaultInItsRange) {
  for (const ClassSpec& spec : object_classes()) {
    std::set<Property> keys;
    for (const PropertySpec& property : spec.properties) {
      SCOPED_TRACE(testing::Message{} << spec.name << "." << property.name);
      EXPECT_LT(static_cast<std::size_t>(property.key), kPropertyCount);
      EXPECT_TRUE(keys.insert(property.key).second);
      if (!is_single_number(property.type)) continue;
      EXPECT_GE(property.fallback, property.least);
      EXPECT_LE(property.fallback, property.most);
    }
  }
}

}  // namespace
}  // namespace handfast
