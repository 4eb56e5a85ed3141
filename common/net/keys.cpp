#include "common/net/keys.hpp"

#include <sodium.h>

#include <cstdlib>

namespace handfast {

void start_sodium() {
  static const int status = sodium_init();
  if (status < 0) std::abort();  // without randomness nothing can be sealed
}

Key random_key() {
  start_sodium();
  Key key{};
  randombytes_buf(key.data(), key.size());
  return key;
}

Key derive_key(const Key& secret, std::string_view message) {
  start_sodium();
  const Bytes bytes(message.begin(), message.end());
  Key key{};
  crypto_generichash(key.data(), key.size(), bytes.data(), bytes.size(), secret.data(),
                     secret.size());
  return key;
}

std::string to_hex(ByteView bytes) {
  std::string hex(bytes.size() * 2, '0');
  sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
  return hex;
}

std::optional<Key> key_from_hex(std::string_view hex) {
  Key key{};
  const bool valid =
      hex.size() == key.size() * 2 && sodium_hex2bin(key.data(), key.size(), hex.data(), hex.size(),
                                                     nullptr, nullptr, nullptr) == 0;
  return valid ? std::optional{key} : std::nullopt;
}

std::string fingerprint(const Key& public_key) { return to_hex(ByteView{public_key}.first(10)); }

}  // namespace handfast
