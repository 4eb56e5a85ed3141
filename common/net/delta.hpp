#pragma once

#include <cstddef>
#include <span>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/sim/facts.hpp"

// What changed between two states, as varints. docs/protocol.md gives the layout. Equal states
// cost no bytes, and a delta from no facts at all is a whole state.

namespace handfast {

constexpr std::size_t kMaxFacts = 65'536;

// Appends to `out`.
void write_delta(std::span<const Fact> base, std::span<const Fact> now, Bytes& out);

// Distrusts `delta`. The facts are in order and not zero, but only state_from() knows if they fit.
[[nodiscard]] Result<Facts> apply_delta(std::span<const Fact> base, ByteView delta);

}  // namespace handfast
