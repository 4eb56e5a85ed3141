#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/base/bytes.hpp"

// Not libsodium's, whose decoder in 1.0.18 takes bytes past ASCII for digits, and so misses damage.

namespace handfast::tiled {

std::string to_base64(ByteView bytes);
// It passes over blanks and padding. Nothing if any other letter is not a digit.
std::optional<Bytes> from_base64(std::string_view text);

}  // namespace handfast::tiled
