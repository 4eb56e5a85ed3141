#pragma once

#include <cstddef>
#include <cstdint>

#include "client/app/trial/ghost.hpp"
#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

// "HFGHOST\n" and then varints: the version, the time, the streets' names and the keyframes, each
// as its difference from the last. A hash of all that ends the file.

namespace handfast::app {

// Rises when an older reader would misread a ghost.
constexpr std::uint32_t kGhostVersion = 1;
constexpr std::size_t kMaxGhostBytes = std::size_t{16} << 20U;

[[nodiscard]] Bytes encode_ghost(const Ghost& ghost);
// A pose that a later game added is read as the plain one.
[[nodiscard]] Result<Ghost> decode_ghost(ByteView file);

}  // namespace handfast::app
