#include "common/net/handshake.hpp"

#include <sodium.h>

#include <algorithm>
#include <string_view>

namespace handfast {
namespace {

constexpr std::string_view kMagic = "HANDFAST";
constexpr std::size_t kPreambleBytes = kMagic.size() + 2;
constexpr std::size_t kKeyBytes = std::tuple_size_v<Key>;
constexpr std::size_t kHelloBytes = kPreambleBytes + kKeyBytes;
constexpr std::size_t kReplyBytes = kPreambleBytes + 2 * kKeyBytes + crypto_sign_BYTES;

Bytes followed_by(Bytes bytes, ByteView more) {
  for (const std::uint8_t byte : more) bytes.push_back(byte);
  return bytes;
}

Key key_at(ByteView packet, std::size_t offset) {
  Key key{};
  std::ranges::copy(packet.subspan(offset, kKeyBytes), key.begin());
  return key;
}

Bytes signed_text(const Key& client_key, const Key& server_key) {
  return followed_by(followed_by(preamble(), client_key), server_key);
}

}  // namespace

Bytes preamble(std::uint16_t version) {
  Bytes bytes(kMagic.begin(), kMagic.end());
  bytes.push_back(static_cast<std::uint8_t>(version));
  bytes.push_back(static_cast<std::uint8_t>(version >> 8U));
  return bytes;
}

std::optional<std::uint16_t> version_in(ByteView packet) {
  if (packet.size() < kPreambleBytes || !std::ranges::equal(packet.first(kMagic.size()), kMagic)) {
    return std::nullopt;
  }
  return static_cast<std::uint16_t>(packet[kMagic.size()] + 256 * packet[kMagic.size() + 1]);
}

ServerIdentity::ServerIdentity(const Key& seed) {
  start_sodium();
  crypto_sign_seed_keypair(public_key_.data(), secret_key_.data(), seed.data());
}

std::optional<ServerIdentity::Answer> ServerIdentity::answer(ByteView hello) const {
  if (hello.size() != kHelloBytes || version_in(hello) != kProtocolVersion) return std::nullopt;
  const Key client_key = key_at(hello, kPreambleBytes);
  Key own_public{};
  Key own_secret{};
  crypto_kx_keypair(own_public.data(), own_secret.data());
  Key receive{};
  Key send{};
  const int status = crypto_kx_server_session_keys(receive.data(), send.data(), own_public.data(),
                                                   own_secret.data(), client_key.data());
  sodium_memzero(own_secret.data(), own_secret.size());
  if (status != 0) return std::nullopt;

  const Bytes text = signed_text(client_key, own_public);
  std::array<std::uint8_t, crypto_sign_BYTES> signature{};
  crypto_sign_detached(signature.data(), nullptr, text.data(), text.size(), secret_key_.data());
  return Answer{
      followed_by(followed_by(followed_by(preamble(), public_key_), own_public), signature),
      SealedLink{receive, send}};
}

ClientHandshake::ClientHandshake(const Key& seed) {
  start_sodium();
  crypto_kx_seed_keypair(public_key_.data(), secret_key_.data(), seed.data());
}

Bytes ClientHandshake::hello() const { return followed_by(preamble(), public_key_); }

std::optional<ClientHandshake::Outcome> ClientHandshake::finish(ByteView reply) const {
  if (reply.size() != kReplyBytes || version_in(reply) != kProtocolVersion) return std::nullopt;
  const Key identity = key_at(reply, kPreambleBytes);
  const Key server_key = key_at(reply, kPreambleBytes + kKeyBytes);
  const Bytes text = signed_text(public_key_, server_key);
  Key receive{};
  Key send{};
  if (crypto_sign_verify_detached(reply.last(crypto_sign_BYTES).data(), text.data(), text.size(),
                                  identity.data()) != 0 ||
      crypto_kx_client_session_keys(receive.data(), send.data(), public_key_.data(),
                                    secret_key_.data(), server_key.data()) != 0) {
    return std::nullopt;
  }
  return Outcome{identity, SealedLink{receive, send}};
}

}  // namespace handfast
