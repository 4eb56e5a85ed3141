#include "server/lobby.hpp"

#include <algorithm>
#include <utility>

#include "server/quoting.hpp"

namespace handfast {

std::optional<Seat> Lobby::Entry::seat_of(const Key& token_digest) const {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (claims[seat] && claims[seat]->token_digest == token_digest) return seat;
  }
  return std::nullopt;
}

std::optional<Seat> Lobby::Entry::lone_player() const {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (room->peer_in(seat) && !claims[other(seat)]) return seat;
  }
  return std::nullopt;
}

Lobby::Lobby(std::vector<Edition> editions, const ServerOptions& options)
    : options_{options},
      editions_{std::move(editions)},
      first_state_{options.first_state},
      book_{options.log} {}

tl::expected<std::optional<Lobby::Admission>, Refusal> Lobby::join(const Join& join,
                                                                   const Visitor& visitor) {
  // Only a digest is kept, so neither a stored file nor the time to compare gives a token away.
  const Claim claim{derive_key(join.token, "handfast seat"), visitor.from.address, std::nullopt,
                    join.is_fleeting, visitor.key};
  const auto name = room_for(join, claim.token_digest);
  if (!name) return tl::unexpected{name.error()};
  if (const auto refusal = check_secret(*name, join)) return tl::unexpected{*refusal};
  const auto player = normal_player_name(join.name);
  if (!player) return refused(Reason::BadRequest, player.error().message);
  if (player->size() > options_.limits.name_bytes) {
    return refused(Reason::BadRequest, "your name is longer than this server's limit of " +
                                           std::to_string(options_.limits.name_bytes) + " bytes");
  }
  const auto admit = [&](Entry& entry, Seat seat, const std::string& how) {
    const Admission admission{{entry.room.get(), seat}, entry.room->peer_in(seat)};
    entry.claims[seat] = claim;
    entry.room->attach(seat, visitor.peer, *player);
    note_change(entry, seat,
                how + " from " + to_string(visitor.from) + " with key " + visitor.key +
                    (player->empty() ? "" : " as " + in_quotes(*player)));
    return std::optional{admission};
  };

  const auto found = rooms_.find(*name);
  if (found != rooms_.end()) {
    const auto own = found->second.seat_of(claim.token_digest);
    if (own) return admit(found->second, *own, "rejoined");
  }
  if (seats_claimed_from(claim.address) >= options_.max_per_address) {
    return refused(Reason::TooManySeats,
                   "too many seats are taken from your address (the limit is " +
                       std::to_string(options_.max_per_address) + ")");
  }
  const auto entry = found != rooms_.end() ? &found->second : create(*name, join, claim.address);
  if (!entry) return tl::unexpected{entry.error()};
  if (*entry == nullptr) return std::nullopt;
  return free_seat(**entry, join).map([&](Seat seat) { return admit(**entry, seat, "joined"); });
}

tl::expected<std::string, Refusal> Lobby::room_for(const Join& join, const Key& token_digest) {
  if (options_.only_room) return *options_.only_room;
  const auto as_refusal = [](const Error& error) {
    return Refusal{Reason::BadRequest, error.message};
  };
  if (join.goal != Goal::Partner) return normal_room_name(join.room).map_error(as_refusal);
  if (join.secret) return refused(Reason::BadRequest, "a room for strangers cannot have a secret");
  const auto world = find_world(join.world);
  if (!world) return tl::unexpected{as_refusal(world.error())};

  const Room* waiting = nullptr;
  for (const auto& [name, entry] : rooms_) {
    if (!entry.takes_strangers || entry.world != *world) continue;
    if (entry.seat_of(token_digest)) return name;
    if (waiting == nullptr && entry.lone_player() && free_seat(entry, join))
      waiting = entry.room.get();
  }
  if (waiting != nullptr) return waiting->name();
  std::string& place = meeting_places_[*world];
  if (place.empty() || book_.has(place) || rooms_.contains(place)) place = unused_name();
  return place;
}

std::optional<Key> Lobby::lock_on(const std::string& name) const {
  if (options_.only_room) {
    const auto& secret = options_.only_room_secret;
    return secret ? std::optional{lock_of(name, *secret)} : std::nullopt;
  }
  const auto found = rooms_.find(name);
  return found != rooms_.end() ? found->second.lock : book_.page_of(name).lock;
}

std::optional<Refusal> Lobby::check_secret(const std::string& name, const Join& join) const {
  const auto lock = lock_on(name);
  const auto shown = join.secret ? std::optional{lock_of(name, *join.secret)} : std::nullopt;
  if (lock == shown) return std::nullopt;
  // A host's room goes unnamed, since the name is not the one that was asked for.
  const std::string room = options_.only_room ? "the game" : "room " + in_quotes(name);
  if (!shown) return Refusal{Reason::WrongSecret, room + " is private: ask for its invite"};
  if (lock) return Refusal{Reason::WrongSecret, "the invite does not open " + room};
  // Whoever brings a secret expects a private room, and must not lock others out of theirs.
  if (options_.only_room || (!rooms_.contains(name) && !book_.has(name))) return std::nullopt;
  return Refusal{Reason::WrongSecret, room + " is not private on this server: join it by its name"};
}

void Lobby::hold(Seating seating, Micros last_heard_at) {
  Entry& entry = rooms_.at(seating.room->name());
  entry.claims[seating.seat]->held_until = last_heard_at + kSeatHold;
  entry.room->hold(seating.seat);
  note_change(entry, seating.seat, "lost its connection, and is held");
}

void Lobby::expire_holds(Micros now) {
  std::vector<Seating> expired;
  for (const auto& [name, entry] : rooms_) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      const auto& claim = entry.claims[seat];
      if (claim && claim->held_until && *claim->held_until <= now) {
        expired.push_back({entry.room.get(), seat});
      }
    }
  }
  for (const auto [room, seat] : expired) free(room->name(), seat, "is no longer held");
}

std::vector<StoredSeat> Lobby::seats_to_store(Micros now) const {
  std::vector<StoredSeat> seats;
  for (const auto& [name, entry] : rooms_) {
    for (Seat seat = 0; seat < kSeats && !entry.unsaved; ++seat) {
      const auto& claim = entry.claims[seat];
      if (!claim || claim->is_fleeting) continue;
      seats.push_back(
          {name, entry.room->world().object(entry.room->state().progress.checkpoint).name, seat,
           claim->token_digest, claim->held_until ? *claim->held_until - now : kSeatHold,
           entry.takes_strangers});
    }
  }
  return seats;
}

void Lobby::restore(const StoredSeat& stored, Micros now) {
  if (options_.only_room && stored.room != options_.only_room) return;
  if (!rooms_.contains(stored.room)) {
    const Opening opening{stored.room, world_for(stored.room, "").value(), false,
                          lock_on(stored.room)};
    auto game = claim_game(opening);
    if (const auto ready = game->wait(); !ready) {
      options_.log.warn("a seat is no longer held: " + ready.error().message);
      return;
    }
    const Object* start =
        game->has_save() ? nullptr : find_checkpoint(world_at(opening.world), stored.checkpoint);
    open(opening, std::move(game), start != nullptr ? start->id : kNoEntity);
  }
  Entry& entry = rooms_.at(stored.room);
  entry.takes_strangers = stored.takes_strangers;
  entry.claims[stored.seat] = Claim{stored.token_digest, kAnyAddress, now + stored.time_left};
  entry.room->hold(stored.seat);
}

tl::expected<Seat, Refusal> Lobby::free_seat(const Entry& entry, const Join& join) {
  const auto& claims = entry.claims;
  const std::string room = "room " + in_quotes(entry.room->name());
  if (claims[0] && claims[1]) {
    const bool is_held = claims[0]->held_until || claims[1]->held_until;
    return refused(
        Reason::RoomFull,
        room + " is full" + (is_held ? ": a seat is held for a player who is away" : ""));
  }
  const Seat wanted = join.seat.value_or(join.role ? entry.room->state().seat_of(*join.role) : 0);
  if (claims[wanted] && !join.seat) return other(wanted);
  if (claims[wanted]) {
    return refused(Reason::SeatTaken,
                   "seat " + std::to_string(wanted + 1) + " of " + room + " is taken");
  }
  return wanted;
}

std::size_t Lobby::seats_claimed_from(IpAddress address) const {
  std::size_t count = 0;
  for (const auto& [name, entry] : rooms_) {
    for (const auto& claim : entry.claims) count += claim && claim->address == address ? 1 : 0;
  }
  return count;
}

void Lobby::free(const std::string& room, Seat seat, const std::string& why) {
  Entry& entry = rooms_.at(room);
  entry.claims[seat].reset();
  entry.room->vacate(seat);
  note_change(entry, seat, why);
  if (!entry.claims[other(seat)]) close(entry);
}

void Lobby::note_change(const Entry& entry, Seat seat, const std::string& what) {
  Room* room = entry.room.get();
  std::erase(playing_, room);
  if (room->has_players()) playing_.push_back(room);
  changed_ = changed_ || !entry.unsaved;
  options_.log.info("room " + in_quotes(room->name()) + ": seat " + std::to_string(seat + 1) + " " +
                    what);
}

}  // namespace handfast
