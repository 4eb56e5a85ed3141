#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <future>
#include <string>
#include <string_view>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/net/keys.hpp"

// What a player shows inside the sealed link: a lasting key, and a server's password.

namespace handfast {

constexpr std::size_t kMaxPasswordBytes = 256;

struct KeyProof {
  Key key{};
  std::array<std::uint8_t, 64> signature{};

  bool operator==(const KeyProof&) const = default;
};

// `reply` is the server's half of the handshake, so a proof is of no use on another connection.
KeyProof prove_key(const Key& seed, ByteView reply);
[[nodiscard]] bool is_sound(const KeyProof& proof, ByteView reply);

// Drops blanks at the ends, and refuses what is too long.
[[nodiscard]] Result<std::string> normal_password(std::string_view typed);

// Argon2id, which takes about 70 ms and 64 MiB, on a thread that nothing waits for. The identity
// salts it, so what one server is sent does not open another that has the same password.
[[nodiscard]] std::shared_future<Result<Key>> stretch_password(std::string password,
                                                               const Key& identity);

}  // namespace handfast
