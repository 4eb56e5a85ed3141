#pragma once

#include "common/base/bytes.hpp"
#include "common/base/random.hpp"

namespace handfast::fuzz {

// One change that tends to leave an input well formed: a number for an extreme or a nearby one, a
// word for another, or a line or a part dropped or repeated.
void mutate(Bytes& input, bool is_text, Random& random);

}  // namespace handfast::fuzz
