#include "common/net/credentials.hpp"

#include <sodium.h>

#include <thread>
#include <utility>

#include "common/base/text.hpp"

namespace handfast {
namespace {

// Part of the protocol, whatever a later libsodium recommends.
constexpr std::uint64_t kPasses = 2;
constexpr std::size_t kMemoryBytes = std::size_t{64} << 20U;

Bytes signed_text(ByteView reply) {
  constexpr std::string_view kPurpose = "handfast player";
  Bytes text(kPurpose.begin(), kPurpose.end());
  for (const std::uint8_t byte : reply) text.push_back(byte);
  return text;
}

Result<Key> stretch(const std::string& password, const Key& identity) {
  Key stretched{};
  static_assert(crypto_pwhash_SALTBYTES == 16);
  if (crypto_pwhash(stretched.data(), stretched.size(), password.data(), password.size(),
                    identity.data(), kPasses, kMemoryBytes, crypto_pwhash_ALG_ARGON2ID13) != 0) {
    return fail("there is too little memory to stretch the password");
  }
  return stretched;
}

}  // namespace

KeyProof prove_key(const Key& seed, ByteView reply) {
  start_sodium();
  KeyProof proof;
  std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES> secret{};
  crypto_sign_seed_keypair(proof.key.data(), secret.data(), seed.data());
  const Bytes text = signed_text(reply);
  crypto_sign_detached(proof.signature.data(), nullptr, text.data(), text.size(), secret.data());
  sodium_memzero(secret.data(), secret.size());
  return proof;
}

bool is_sound(const KeyProof& proof, ByteView reply) {
  const Bytes text = signed_text(reply);
  return crypto_sign_verify_detached(proof.signature.data(), text.data(), text.size(),
                                     proof.key.data()) == 0;
}

Result<std::string> normal_password(std::string_view typed) {
  const std::string_view password = trimmed(typed);
  if (password.size() > kMaxPasswordBytes) {
    return fail("the password is longer than " + std::to_string(kMaxPasswordBytes) + " bytes");
  }
  return std::string{password};
}

std::shared_future<Result<Key>> stretch_password(std::string password, const Key& identity) {
  start_sodium();
  std::packaged_task<Result<Key>()> task{
      [text = std::move(password), identity] { return stretch(text, identity); }};
  auto future = task.get_future().share();
  std::thread{std::move(task)}.detach();
  return future;
}

}  // namespace handfast
