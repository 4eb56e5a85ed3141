#pragma once

#include "common/base/time.hpp"

namespace handfast::os {

// Never steps, whatever happens to the time of day. Its zero is arbitrary.
[[nodiscard]] Micros now();

// Both return at once if the time has passed.
void sleep_for(Micros length);
void sleep_until(Micros moment);

}  // namespace handfast::os
