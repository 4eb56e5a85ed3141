#pragma once

#include <cstdint>
#include <vector>

#include "common/authoring/tiled/element.hpp"

namespace handfast::tiled {

// The cells in `holder`, which is `data` or one of its chunks. Throws a Fault unless there are
// exactly `count`, and never decompresses more.
std::vector<std::uint32_t> decode_cells(const Element& data, const Element& holder,
                                        std::size_t count);

}  // namespace handfast::tiled
