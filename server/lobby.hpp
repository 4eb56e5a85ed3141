#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/net/control.hpp"
#include "common/saves/saved_game.hpp"
#include "server/admin.hpp"
#include "server/edition.hpp"
#include "server/room.hpp"
#include "server/room_book.hpp"
#include "server/server_options.hpp"
#include "server/stored_seats.hpp"

namespace handfast {

// Among those that a server offers.
using WorldIndex = std::size_t;

// The room stays valid for as long as the seat is played.
struct Seating {
  Room* room = nullptr;
  Seat seat = 0;
};

// Who may sit where. A room runs while one of its seats is played or held, and its name stands for
// one room in one world.
class Lobby {
 public:
  struct Visitor {
    PeerId peer = 0;
    Endpoint from;
    std::string key;  // its fingerprint
  };

  struct Admission {
    Seating seating;
    std::optional<PeerId> replaced;  // an older connection with the same token
  };

  // The options must outlive it.
  Lobby(std::vector<Edition> editions, const ServerOptions& options);

  // Seats: lobby.cpp.

  // Nothing while the room's save is being read: ask again.
  [[nodiscard]] tl::expected<std::optional<Admission>, Refusal> join(const Join& join,
                                                                     const Visitor& visitor);
  // Call it when nobody is going to ask again.
  void forget_unopened_rooms() { unopened_.clear(); }
  // The connection was lost: only the same token can have the seat until the hold runs out.
  void hold(Seating seating, Micros last_heard_at);
  void leave(Seating seating) { free(seating.room->name(), seating.seat, "left"); }
  void free(const std::string& room, Seat seat, const std::string& why);
  void expire_holds(Micros now);
  // The hash of the room's secret, if it is private.
  [[nodiscard]] std::optional<Key> lock_on(const std::string& name) const;

  [[nodiscard]] std::vector<StoredSeat> seats_to_store(Micros now) const;
  // It waits for the room's save.
  void restore(const StoredSeat& stored, Micros now);
  // Whether seats_to_store() has changed since this was last asked.
  [[nodiscard]] bool take_changed() { return std::exchange(changed_, false); }

  // Rooms and worlds: lobby_rooms.cpp.

  // The others cost nothing.
  [[nodiscard]] const std::vector<Room*>& rooms_with_players() const { return playing_; }
  // Rooms that tick one after another in the same street share its map and its branches' history.
  void group_rooms_by_street();
  [[nodiscard]] std::size_t room_count() const { return rooms_.size(); }
  // Null unless it is running. The name must be a normal one.
  [[nodiscard]] Room* find_room(const std::string& name) const;
  [[nodiscard]] const Edition& edition(WorldIndex world) const { return editions_.at(world); }
  [[nodiscard]] WorldIndex world_of(const Room& room) const { return rooms_.at(room.name()).world; }
  [[nodiscard]] Welcome welcome_to(Seating seating) const;
  [[nodiscard]] Directory directory() const;
  [[nodiscard]] std::vector<RoomListing> list() const;
  // Gives the name of a new room, which only that secret will open.
  [[nodiscard]] Result<std::string> reserve(const std::string& world, const RoomSecret& secret);
  void reload(WorldIndex world, Edition edition);
  void put_state(Room& room, State state);
  // Looks at one more of the rooms that are played. It gives each room once, when that has come
  // near the most values that a snapshot can hold, with how many it has.
  [[nodiscard]] std::optional<std::pair<const Room*, std::size_t>> find_crowded_room();
  void drain(bool is_draining) { is_draining_ = is_draining; }
  [[nodiscard]] bool is_draining() const { return is_draining_; }

  // Saves: lobby_saves.cpp.

  // Learns which rooms are saved, and which are private.
  [[nodiscard]] Result<> read_book();
  [[nodiscard]] RoomBook& book() { return book_; }
  [[nodiscard]] const RoomBook& book() const { return book_; }
  // Saves what has changed, and tells the rooms if that is failing.
  void note_progress(Micros now);
  void save_every_room();
  [[nodiscard]] Save progress_of(const Room& room) const;
  // The room goes on from this save, in a new epoch. Its own is set aside, and counts towards the
  // limit of the address that offered the new one.
  [[nodiscard]] Result<> replace_save(Room& room, const Save& save,
                                      std::optional<IpAddress> offered_by = std::nullopt);
  // These two are for a room that is not running.
  [[nodiscard]] std::future<Result<Bytes>> read_save(const std::string& room) const;
  [[nodiscard]] std::future<Result<>> write_save(const std::string& room, const std::string& world,
                                                 const Save& save);
  // Call it often. Once an hour it deletes what has expired, on another thread.
  void expire_saves(Micros now);
  [[nodiscard]] std::uint64_t saves_expired() const { return saves_expired_; }
  // Waits for what it has asked of the disk, other than rooms' saves.
  void flush();

 private:
  struct Claim {
    Key token_digest{};
    IpAddress address = kAnyAddress;
    std::optional<Micros> held_until;
    bool is_fleeting = false;
    std::string key;
  };

  struct Entry {
    std::unique_ptr<SavedGame> game;
    std::unique_ptr<Room> room;
    WorldIndex world = 0;
    bool unsaved = false;
    std::optional<Key> lock;
    bool takes_strangers = false;  // it was opened by someone who was looking for a partner
    SaveLineage lineage;
    std::array<std::optional<Claim>, kSeats> claims;
    bool is_crowded = false;

    [[nodiscard]] std::optional<Seat> seat_of(const Key& token_digest) const;
    // The one who is waiting, if the other seat is free.
    [[nodiscard]] std::optional<Seat> lone_player() const;
  };

  // What a room is opened with.
  struct Opening {
    std::string name;
    WorldIndex world = 0;
    bool unsaved = false;
    std::optional<Key> lock;
  };

  [[nodiscard]] tl::expected<std::string, Refusal> room_for(const Join& join,
                                                            const Key& token_digest);
  [[nodiscard]] std::optional<Refusal> check_secret(const std::string& name,
                                                    const Join& join) const;
  static tl::expected<Seat, Refusal> free_seat(const Entry& entry, const Join& join);
  [[nodiscard]] std::size_t seats_claimed_from(IpAddress address) const;
  void note_change(const Entry& entry, Seat seat, const std::string& what);

  // An empty name means the first.
  [[nodiscard]] Result<WorldIndex> find_world(const std::string& name) const;
  // The room's own, if it has one that is offered.
  [[nodiscard]] Result<WorldIndex> world_for(const std::string& room,
                                             const std::string& wanted) const;
  [[nodiscard]] const World& world_at(WorldIndex world) const { return *editions_[world].world; }
  [[nodiscard]] std::string unused_name() const;
  [[nodiscard]] std::optional<Refusal> check_room_for_more(const std::string& name, bool unsaved,
                                                           IpAddress from) const;
  [[nodiscard]] bool adds_a_save(const std::string& name, bool unsaved) const;
  [[nodiscard]] std::optional<Refusal> check_room_for_a_save(std::optional<IpAddress> from) const;
  // Null while the save is being read.
  tl::expected<Entry*, Refusal> create(const std::string& name, const Join& join, IpAddress from);
  [[nodiscard]] std::unique_ptr<SavedGame> claim_game(const Opening& opening) const;
  Entry& open(const Opening& opening, std::unique_ptr<SavedGame> game, EntityId checkpoint);
  void close(Entry& entry);
  void begin_lineage(Entry& entry, std::int64_t saved_at);
  void show_observer(WorldIndex world);
  void forget_expired();

  const ServerOptions& options_;
  std::vector<Edition> editions_;
  std::optional<WorldIndex> observed_world_ = 0;
  std::optional<State> first_state_;
  RoomBook book_;
  std::map<std::string, Entry, std::less<>> rooms_;
  std::map<GameKey, std::unique_ptr<SavedGame>> unopened_;
  // Where the next who looks for a partner will wait. Two who come at once get the same.
  std::map<WorldIndex, std::string> meeting_places_;
  std::vector<Room*> playing_;
  std::size_t rooms_measured_ = 0;
  bool changed_ = false;
  bool is_draining_ = false;

  std::future<std::vector<GameKey>> expiring_;
  std::optional<Micros> expired_at_;
  std::uint64_t saves_expired_ = 0;
};

}  // namespace handfast
