#pragma once

#include <string_view>
#include <vector>

#include "common/level/classes.hpp"
#include "common/math/fixed.hpp"

// The words in which the class table is written, and its families of rows.

namespace handfast::rows {

using Words = std::string_view;

PropertySpec flag(Property key, Words name, bool fallback, Words help);
PropertySpec whole(Property key, Words name, int fallback, int least, int most, Words help);
PropertySpec number(Property key, Words name, Fixed fallback, Fixed least, Fixed most, Words help);
PropertySpec numbers(Property key, Words name, Fixed least, Fixed most, Words help);
PropertySpec duration(Property key, Words name, std::int32_t fallback_ticks, Words help);
PropertySpec seconds(std::int32_t fallback_ticks, std::int32_t least_ticks, Words help);
PropertySpec choice(Property key, Words name, std::vector<Words> choices, Words help);
PropertySpec wires(Property key, Words name, Words help);
PropertySpec text(Property key, Words name, Words help);
PropertySpec file(Property key, Words name, Words help);

// Properties that several families have.
PropertySpec global();
PropertySpec raises(Words help);
PropertySpec needs_all();
PropertySpec inverted();
PropertySpec material();
PropertySpec rough();
PropertySpec shape();
PropertySpec wired_to(Words help);
PropertySpec side(Words help);

// Gives every class `global`, and every switch `flag`.
void add_keeping(ClassSpec& spec);

std::vector<ClassSpec> props();
std::vector<ClassSpec> keeping();
std::vector<ClassSpec> tools();
std::vector<ClassSpec> enemies();
std::vector<ClassSpec> ways();
std::vector<ClassSpec> scenery();
std::vector<ClassSpec> story();
std::vector<ClassSpec> works();

}  // namespace handfast::rows
