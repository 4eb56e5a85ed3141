// The part of Lobby that keeps, replaces and expires rooms' saves.

#include <algorithm>
#include <bit>
#include <ctime>
#include <utility>

#include "common/os/futures.hpp"
#include "common/saves/copies.hpp"
#include "common/sim/save/codec.hpp"
#include "server/lobby.hpp"
#include "server/quoting.hpp"

namespace handfast {
namespace {

constexpr Micros kExpiryInterval = 3600 * kMicrosPerSecond;
constexpr std::int64_t kSecondsPerDay = 86'400;

// The folder may hold games of other worlds, which are not this server's to delete.
std::vector<GameKey> erase_older_than(SaveStore& saves, std::int64_t moment,
                                      const std::vector<std::string>& worlds) {
  std::vector<GameKey> erased;
  for (const SaveSummary& save : saves.list().value_or(std::vector<SaveSummary>{})) {
    if (save.saved_at >= moment || std::ranges::find(worlds, save.world) == worlds.end()) continue;
    if (saves.erase(save.world, save.room)) erased.push_back({save.world, save.room});
  }
  return erased;
}

Result<Bytes> stored_save(const std::shared_ptr<SaveStore>& saves, const GameKey& key) {
  const Error missing{"room " + in_quotes(key.room) + " has no save"};
  if (!saves) return fail(missing);
  return saves->read(key).and_then([&](std::optional<Bytes> found) -> Result<Bytes> {
    if (!found) return fail(missing);
    return std::move(*found);
  });
}

// A lock is made for one name, so no secret opens the copy: it is there to be exported.
Result<std::string> keep_aside(const ServerOptions& options, RoomBook& book, const World& world,
                               const std::string& room, std::optional<Key> lock, const Save& save) {
  auto kept = set_aside(*options.saves, world, room, save);
  if (!kept) return fail("the room's own save could not be set aside");
  book.write(*kept, {world.name(), lock, true, std::time(nullptr)});
  options.log.info("the save of " + in_quotes(room) + " is kept as " + in_quotes(*kept));
  return kept;
}

}  // namespace

Result<> Lobby::read_book() {
  if (auto read = options_.data_dir ? book_.read(*options_.data_dir) : Result<>{}; !read) {
    return read;
  }
  if (!options_.saves) return {};
  const auto saves = options_.saves->list();
  if (!saves) return fail(saves.error());
  // The newest comes first, and wins if two worlds have a room of one name.
  for (const SaveSummary& save : *saves) {
    const RoomBook::Page page = book_.page_of(save.room);
    const auto index = find_world(save.world);
    if (page.is_saved || !index || world_at(*index).name() != save.world) continue;
    book_.write(save.room, {save.world, page.lock, true, save.saved_at});
  }
  return book_.read_founders();
}

void Lobby::note_progress(Micros now) {
  for (auto& [name, entry] : rooms_) {
    entry.game->note(entry.room->world(), entry.room->recent_state(), now);
    entry.room->set_save_trouble(entry.game->trouble());
  }
}

void Lobby::save_every_room() {
  for (auto& [name, entry] : rooms_) entry.game->save(entry.room->world(), entry.room->state());
}

Save Lobby::progress_of(const Room& room) const {
  return rooms_.at(room.name()).game->progress(room.world(), room.state());
}

Result<> Lobby::replace_save(Room& room, const Save& save, std::optional<IpAddress> offered_by) {
  Entry& entry = rooms_.at(room.name());
  const Save own = progress_of(room);
  // It may also hold progress that today's maps have no place for.
  const bool has_progress =
      !is_blank(room.world(), room.state()) || own != take_save(room.world(), room.state());
  if (options_.saves && !entry.unsaved && has_progress) {
    if (const auto refusal = check_room_for_a_save(offered_by)) {
      return fail("the room's own save cannot be set aside, since " + refusal->text);
    }
    const auto kept = keep_aside(options_, book_, room.world(), room.name(), entry.lock, own);
    if (!kept) return fail(kept.error());
    if (offered_by && !options_.only_room) book_.note_founder(*kept, *offered_by);
  }
  show_observer(entry.world);
  room.restart(entry.game->begin_from(room.world(), save, options_.rooms.rules));
  entry.game->save(room.world(), room.state());
  begin_lineage(entry, std::time(nullptr));
  return {};
}

std::future<Result<Bytes>> Lobby::read_save(const std::string& room) const {
  const GameKey key{world_at(world_for(room, "").value()).name(), room};
  return std::async(std::launch::async, stored_save, options_.saves, key);
}

std::future<Result<>> Lobby::write_save(const std::string& room, const std::string& world,
                                        const Save& save) {
  if (!options_.saves) {
    return at_once(
        Result<>{fail("the server stores nothing, so only a running room takes a save")});
  }
  const auto index = world_for(room, world);
  if (!index) return at_once(Result<>{fail(index.error())});
  const World& played = world_at(*index);
  const std::optional<Key> lock = book_.page_of(room).lock;
  // A damaged save is not kept, since an import is how it is mended.
  const auto own = stored_save(options_.saves, {played.name(), room}).and_then(decode_save);
  if (own && *own != save) {
    const auto kept = keep_aside(options_, book_, played, room, lock, *own);
    if (!kept) return at_once(Result<>{fail(kept.error())});
  }
  book_.write(room, {played.name(), lock, true, std::time(nullptr)});
  return std::async(std::launch::async, &SaveStore::replace, options_.saves,
                    GameKey{played.name(), room}, encode_save(save), place_of(played, save));
}

void Lobby::expire_saves(Micros now) {
  if (has_come(expiring_)) forget_expired();
  if (!options_.saves || !options_.expire_saves_after_days || expiring_.valid()) return;
  if (expired_at_ && now - *expired_at_ < kExpiryInterval) return;
  expired_at_ = now;
  std::vector<std::string> worlds;
  for (const Edition& each : editions_) worlds.push_back(each.world->name());
  const std::int64_t moment =
      std::time(nullptr) - *options_.expire_saves_after_days * kSecondsPerDay;
  expiring_ = std::async(std::launch::async, [saves = options_.saves, moment, worlds] {
    return erase_older_than(*saves, moment, worlds);
  });
}

void Lobby::flush() {
  if (expiring_.valid()) forget_expired();
  book_.flush();
}

void Lobby::forget_expired() {
  for (const GameKey& key : expiring_.get()) {
    ++saves_expired_;
    options_.log.info("the save of room " + in_quotes(key.room) + " has expired");
    if (!rooms_.contains(key.room) && book_.page_of(key.room).world == key.world) {
      book_.erase(key.room);
    }
  }
}

void Lobby::begin_lineage(Entry& entry, std::int64_t saved_at) {
  entry.lineage = {std::bit_cast<std::array<std::uint32_t, 8>>(random_key()).front(),
                   progress_digest(entry.room->world(), entry.room->state()), saved_at};
}

}  // namespace handfast
