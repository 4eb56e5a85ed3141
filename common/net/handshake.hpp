#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "common/base/bytes.hpp"
#include "common/net/keys.hpp"
#include "common/net/sealed_link.hpp"

// The two plain packets that open a connection. Each side brings a fresh key pair, and the server
// signs both public halves with its lasting identity.

namespace handfast {

// The magic and a version: how both packets start, in every version of the protocol.
Bytes preamble(std::uint16_t version = kProtocolVersion);
// Nothing if the magic is not there.
std::optional<std::uint16_t> version_in(ByteView packet);

class ServerIdentity {
 public:
  struct Answer {
    Bytes reply;
    SealedLink link;
  };

  explicit ServerIdentity(const Key& seed);

  [[nodiscard]] const Key& public_key() const { return public_key_; }
  // Nothing if it is not a sound hello of this version.
  [[nodiscard]] std::optional<Answer> answer(ByteView hello) const;

 private:
  Key public_key_{};
  std::array<std::uint8_t, 64> secret_key_{};
};

class ClientHandshake {
 public:
  struct Outcome {
    Key identity;  // it holds the secret half of this; whether to trust it is up to the caller
    SealedLink link;
  };

  // Give a seed only to make a recorded handshake again.
  explicit ClientHandshake(const Key& seed = random_key());

  [[nodiscard]] Bytes hello() const;
  // Nothing if it is not a sound reply to this hello.
  [[nodiscard]] std::optional<Outcome> finish(ByteView reply) const;

 private:
  Key public_key_{};
  Key secret_key_{};
};

}  // namespace handfast
