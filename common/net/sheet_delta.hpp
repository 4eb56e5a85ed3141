#pragma once

#include "common/net/delta.hpp"
#include "common/sim/fact_sheet.hpp"

// The deltas of delta.hpp, byte for byte, without walking what sleeps unless that has changed.

namespace handfast {

void write_sheet_delta(const FactSheet& base, const FactSheet& now, Bytes& out);
[[nodiscard]] Result<FactSheet> apply_sheet_delta(const FactSheet& base, ByteView delta);

}  // namespace handfast
