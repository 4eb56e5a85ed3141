#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/level/street.hpp"

namespace handfast {

Bytes write_street_blob(const Street& street);

// Safe on any bytes. Whether the street makes sense is for World::assemble to say.
[[nodiscard]] Result<Street> read_street_blob(const Bytes& blob);

}  // namespace handfast
