#include "client/app/hosted_secret.hpp"

#include <algorithm>

#include "common/net/keys.hpp"
#include "common/net/records.hpp"

namespace handfast::app {

Result<RoomSecret> hosted_secret(const std::filesystem::path& data_folder, const std::string& world,
                                 const std::string& room) {
  return lasting_secret(data_folder / "host/rooms.key", "rooms-key").map([&](const Key& key) {
    const Key derived = derive_key(key, world + "\n" + room);
    RoomSecret secret{};
    std::copy_n(derived.begin(), secret.size(), secret.begin());
    return secret;
  });
}

}  // namespace handfast::app
