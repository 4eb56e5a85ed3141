#pragma once

#include "client/render/dark/darkness.hpp"

namespace handfast::render {

// The part of a view in which the city can show: less what a hall hides at either side of it.
[[nodiscard]] View opening_in(const Gloom& gloom, View view);

}  // namespace handfast::render
