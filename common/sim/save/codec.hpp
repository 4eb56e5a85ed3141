#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/sim/save/save.hpp"

// A Save as bytes: schemas/save.fbs.

namespace handfast {

constexpr std::uint32_t kSaveVersion = 1;
constexpr std::size_t kMaxSaveBytes = std::size_t{256} << 20U;
// In each of a save's lists. It is twice the objects that a world may have.
constexpr std::size_t kMaxSavedNames = 400'000;

Bytes encode_save(const Save& save);

// Refuses damage, a newer version, and any name or number that no room could have written.
[[nodiscard]] Result<Save> decode_save(ByteView bytes);

}  // namespace handfast
