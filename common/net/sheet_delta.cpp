#include "common/net/sheet_delta.hpp"

#include <algorithm>
#include <utility>

namespace handfast {

void write_sheet_delta(const FactSheet& base, const FactSheet& now, Bytes& out) {
  if (base.asleep == now.asleep) {
    write_delta(base.awake, now.awake, out);
  } else {
    write_delta(base.whole(), now.whole(), out);
  }
}

Result<FactSheet> apply_sheet_delta(const FactSheet& base, ByteView delta) {
  auto awake = apply_delta(base.awake, delta);
  if (!awake) return fail(awake.error());
  // A change to something that sleeps shows here as a fact out of its place.
  if (std::ranges::any_of(*awake, is_asleep)) return apply_delta(base.whole(), delta).map(sheet_of);
  return FactSheet{std::move(*awake), base.asleep, base.asleep_hash};
}

}  // namespace handfast
