#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/base/bytes.hpp"

namespace handfast {

// A key, a seed, a token or a digest.
using Key = std::array<std::uint8_t, 32>;

// Safe to call again, from any thread. Nothing else in libsodium may come first.
void start_sodium();

// From the system's generator, fit for secrets.
Key random_key();

// BLAKE2b-256 of `message`, keyed by `secret`. It gives away nothing about the secret.
Key derive_key(const Key& secret, std::string_view message);

std::string to_hex(ByteView bytes);
std::optional<Key> key_from_hex(std::string_view hex);

// The start of a public key, short enough for people to compare.
std::string fingerprint(const Key& public_key);

}  // namespace handfast
