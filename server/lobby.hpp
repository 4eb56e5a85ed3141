#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/net/control.hpp"
#include "common/saves/saved_game.hpp"
#include "server/room.hpp"
#include "server/server_options.hpp"
#include "server/stored_seats.hpp"

namespace handfast {

// The room stays valid for as long as the seat is played.
struct Seating {
  Room* room = nullptr;
  Seat seat = 0;
};

// Who may sit where. A room exists while one of its seats is played or held.
class Lobby {
 public:
  struct Admission {
    Seating seating;
    std::optional<PeerId> replaced;  // an older connection with the same token
  };

  Lobby(std::shared_ptr<const World> world, ServerOptions options);

  // Nothing while the room's save is being read: ask again.
  [[nodiscard]] tl::expected<std::optional<Admission>, Refusal> join(const Join& join, PeerId peer,
                                                                     Endpoint from);
  // Call it when nobody is going to ask again.
  void forget_unopened_rooms() { unopened_.clear(); }
  // The connection was lost: only the same token can have the seat until the hold runs out.
  void hold(Seating seating, Micros last_heard_at);
  void leave(Seating seating);
  void expire_holds(Micros now);

  // Saves what has changed, and tells the rooms if that is failing.
  void note_progress(Micros now);
  void save_every_room();
  void reload(std::shared_ptr<const World> world);

  // The others cost nothing.
  [[nodiscard]] const std::vector<Room*>& rooms_with_players() const { return playing_; }
  [[nodiscard]] std::size_t room_count() const { return rooms_.size(); }

  [[nodiscard]] std::vector<StoredSeat> seats_to_store(Micros now) const;
  // It waits for the room's save.
  void restore(const StoredSeat& stored, Micros now);
  // Whether seats_to_store() has changed since this was last asked.
  [[nodiscard]] bool take_changed() { return std::exchange(changed_, false); }

 private:
  struct Claim {
    Key token_digest{};
    IpAddress address = kAnyAddress;
    std::optional<Micros> held_until;
    bool is_fleeting = false;
  };

  struct Entry {
    std::unique_ptr<SavedGame> game;
    std::unique_ptr<Room> room;
    bool unsaved = false;
    std::array<std::optional<Claim>, kSeats> claims;
  };

  // Null while the save is being read.
  tl::expected<Entry*, Refusal> create(const std::string& name, const Join& join);
  [[nodiscard]] std::unique_ptr<SavedGame> claim_game(const std::string& name, bool unsaved) const;
  Entry& open(const std::string& name, std::unique_ptr<SavedGame> game, EntityId checkpoint,
              bool unsaved);
  static tl::expected<Seat, Refusal> free_seat(const Entry& entry, const Join& join);
  [[nodiscard]] std::size_t seats_claimed_from(IpAddress address) const;
  void free(Seating seating, const std::string& why);
  void note_change(const Entry& entry, Seat seat, const std::string& what);

  std::shared_ptr<const World> world_;
  ServerOptions options_;
  std::map<std::string, Entry, std::less<>> rooms_;
  std::map<std::string, std::unique_ptr<SavedGame>> unopened_;
  std::vector<Room*> playing_;
  bool changed_ = false;
};

}  // namespace handfast
