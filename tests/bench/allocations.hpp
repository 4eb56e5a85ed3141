#pragma once

#include <cstdint>

namespace handfast {

// How often this thread has called operator new.
std::uint64_t allocations();

}  // namespace handfast
