#include "client/predict/client_store.hpp"

#include <algorithm>
#include <utility>

#include "common/level/media.hpp"
#include "common/net/records.hpp"
#include "common/net/text.hpp"
#include "common/os/files.hpp"

namespace handfast {
namespace {

constexpr const char* kPins = "known-servers";

}  // namespace

Result<ClientStore> ClientStore::open(std::optional<std::filesystem::path> folder) {
  ClientStore store;
  store.folder_ = std::move(folder);
  if (!store.folder_) {
    store.player_key_ = random_key();
    store.signing_seed_ = random_key();
    return store;
  }
  store.cache_.emplace(*store.folder_ / "blobs");
  const auto opened = store.claim_player_key().and_then([&] { return store.read_pins(); });
  if (!opened) return fail(opened.error());
  const auto seed = lasting_secret(*store.folder_ / "player-identity", "player-identity");
  if (!seed) return fail(seed.error());
  store.signing_seed_ = *seed;
  return store;
}

std::optional<Key> ClientStore::pinned_identity(const std::string& address) const {
  const auto found = pins_.find(address);
  return found == pins_.end() ? std::nullopt : std::optional{found->second};
}

Result<> ClientStore::pin(const std::string& address, const Key& identity) {
  // Another window may have added to the file since it was read.
  if (auto read = folder_ ? read_pins() : Result<>{}; !read) return read;
  pins_[address] = identity;
  if (!folder_) return {};
  std::vector<Record> records;
  for (const auto& [server, key] : pins_) records.push_back({server, to_hex(key)});
  return write_records(*folder_ / kPins, kPins, records);
}

Key ClientStore::seat_token(const Key& identity) const {
  return derive_key(player_key_, "seat " + to_hex(identity));
}

const Bytes* ClientStore::find_blob(const BlobEntry& entry) {
  if (const auto found = blobs_.find(entry.hash); found != blobs_.end()) return &found->second;
  auto blob = cache_ ? cache_->find(entry) : std::nullopt;
  return blob ? &(blobs_[entry.hash] = std::move(*blob)) : nullptr;
}

void ClientStore::add_blob(const BlobHash& hash, Bytes blob) {
  if (cache_) unsaved_[hash] = blob;
  blobs_[hash] = std::move(blob);
}

void ClientStore::keep_only(const std::vector<BlobEntry>& entries) {
  std::set<std::pair<BlobHash, std::size_t>> kept;
  for (const BlobEntry& entry : entries) kept.emplace(entry.hash, entry.size);
  const auto is_other = [&](const auto& row) {
    return !kept.contains({row.first, row.second.size()});
  };
  std::erase_if(blobs_, is_other);
  std::erase_if(unsaved_, is_other);
}

void ClientStore::shelve_tunes(World& world) {
  shelved_.clear();
  if (!cache_) return;
  for (const auto& [name, bytes] : Media{world.media()}) {
    if (read_media_header(*bytes)->kind != MediaKind::Vorbis) continue;
    const BlobHash hash = hash_blob(*bytes);
    const std::filesystem::path file = cache_->path_of(hash);
    std::error_code ignored;
    const bool is_there = !unsaved_.contains(hash) && std::filesystem::exists(file, ignored);
    if (!is_there && !os::write_expendable_file(file, *bytes)) continue;
    unsaved_.erase(hash);
    shelved_.insert(hash);
    world.leave_on_disk(name, file.string());
  }
}

void ClientStore::release_tunes() {
  for (const BlobHash& hash : shelved_) blobs_.erase(hash);
}

void ClientStore::settle_on(const Pack& pack) {
  const BlobHash manifest = hash_blob(pack.manifest);
  std::erase_if(blobs_, [&](const auto& row) {
    return row.first != manifest && !pack.blobs.contains(row.first);
  });
  if (!cache_) return;
  std::vector<BlobHash> in_use;
  for (const auto& row : blobs_) in_use.push_back(row.first);
  saving_ = std::async(std::launch::async, &BlobCache::update, *cache_, std::exchange(unsaved_, {}),
                       std::move(in_use));
}

ClientStore::Mark::~Mark() {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

Result<> ClientStore::claim_player_key() {
  std::vector<std::string> players;
  for (int player = 1; player <= kMaxPlayers; ++player) {
    players.push_back((*folder_ / "players" / std::to_string(player)).string());
  }
  // A killed game's key comes first, since a seat may be held for it.
  std::ranges::stable_partition(players, [](const std::string& player) {
    std::error_code ignored;
    return std::filesystem::exists(player + ".in-use", ignored);
  });
  for (const std::string& player : players) {
    auto lock = os::FileLock::try_lock(player + ".lock");
    if (!lock) return fail(lock.error());
    if (!*lock) continue;
    key_lock_ = std::move(*lock);
    const auto key = lasting_secret(player + ".key", "player-key");
    if (!key) return fail(key.error());
    player_key_ = *key;
    key_mark_ = std::make_unique<Mark>();
    key_mark_->path = player + ".in-use";
    return os::write_text(key_mark_->path, "");
  }
  return fail(std::to_string(kMaxPlayers) + " games are already using " + folder_->string());
}

Result<> ClientStore::read_pins() {
  const auto path = *folder_ / kPins;
  const auto records = read_records(path, kPins, 2);
  if (!records) return fail(records.error());
  for (const Record& record : *records) {
    const auto identity = key_from_hex(record[1]);
    if (!identity) return fail(path.string() + " is damaged at " + printable(record[0]));
    pins_[folded(record[0])] = *identity;
  }
  return {};
}

}  // namespace handfast
