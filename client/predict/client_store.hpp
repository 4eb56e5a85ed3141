#pragma once

#include <filesystem>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/predict/blob_cache.hpp"
#include "common/level/pack.hpp"
#include "common/net/keys.hpp"
#include "common/os/file_lock.hpp"

namespace handfast {

// What a client remembers: servers' identities, its own keys, and blobs. Without a folder it
// remembers them in memory.
class ClientStore {
 public:
  // Each window that runs at once takes a key of its own, so that two can share a room.
  static constexpr int kMaxPlayers = 16;

  [[nodiscard]] static Result<ClientStore> open(std::optional<std::filesystem::path> folder);

  [[nodiscard]] std::optional<Key> pinned_identity(const std::string& address) const;
  [[nodiscard]] Result<> pin(const std::string& address, const Key& identity);

  // The same each time, and of no use on any other server.
  [[nodiscard]] Key seat_token(const Key& identity) const;
  // The seed of the key that servers know the player by. It is the same in every window.
  [[nodiscard]] const Key& signing_seed() const { return signing_seed_; }

  // Null if it is missing or damaged.
  [[nodiscard]] const Bytes* find_blob(const BlobEntry& entry);
  void add_blob(const BlobHash& hash, Bytes blob);
  // Forgets every other blob, so that downloads that are never finished cannot pile up.
  void keep_only(const std::vector<BlobEntry>& entries);
  // Has the world play its tunes from the cache. Any that cannot be written there stay in memory.
  void shelve_tunes(World& world);
  // Lets go of those, which find_blob() reads again if it must.
  void release_tunes();
  // Forgets the blobs that this pack does not use, and updates the cache on another thread.
  void settle_on(const Pack& pack);

 private:
  // A file that says that a key is in use. It outlasts only a game that is killed.
  struct Mark {
    std::filesystem::path path;
    ~Mark();
  };

  ClientStore() = default;
  [[nodiscard]] Result<> claim_player_key();
  [[nodiscard]] Result<> read_pins();

  std::optional<std::filesystem::path> folder_;
  std::optional<BlobCache> cache_;
  std::unique_ptr<os::FileLock> key_lock_;
  std::unique_ptr<Mark> key_mark_;
  Key player_key_{};
  Key signing_seed_{};
  std::map<std::string, Key> pins_;
  std::map<BlobHash, Bytes> blobs_;
  std::map<BlobHash, Bytes> unsaved_;
  std::set<BlobHash> shelved_;
  std::future<void> saving_;  // waits when it is destroyed
};

}  // namespace handfast
