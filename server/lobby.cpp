#include "server/lobby.hpp"

#include <algorithm>
#include <utility>

#include "common/net/text.hpp"

namespace handfast {
namespace {

constexpr std::size_t kMaxQuotedBytes = 80;

auto refuse(Reason reason, std::string text) {
  return tl::unexpected<Refusal>{Refusal{reason, std::move(text)}};
}

std::string in_quotes(const std::string& text) {
  return "'" + printable(text.substr(0, kMaxQuotedBytes)) + "'";
}

}  // namespace

Lobby::Lobby(std::shared_ptr<const World> world, ServerOptions options)
    : world_{std::move(world)}, options_{std::move(options)} {}

tl::expected<std::optional<Lobby::Admission>, Refusal> Lobby::join(const Join& join, PeerId peer,
                                                                   Endpoint from) {
  const auto name = normal_room_name(options_.only_room.value_or(join.room));
  if (!name) return refuse(Reason::BadRequest, name.error().message);
  const auto player = normal_player_name(join.name);
  if (!player) return refuse(Reason::BadRequest, player.error().message);
  // Only a digest is kept, so neither a stored file nor the time to compare gives a token away.
  const Claim claim{derive_key(join.token, "handfast seat"), from.address, std::nullopt,
                    join.is_fleeting};
  const auto admit = [&](Entry& entry, Seat seat, const std::string& how) {
    const Admission admission{{entry.room.get(), seat}, entry.room->peer_in(seat)};
    entry.claims[seat] = claim;
    entry.room->attach(seat, peer, *player);
    note_change(
        entry, seat,
        how + " from " + to_string(from) + (player->empty() ? "" : " as " + in_quotes(*player)));
    return std::optional{admission};
  };

  const auto found = rooms_.find(*name);
  for (Seat seat = 0; found != rooms_.end() && seat < kSeats; ++seat) {
    const auto& holder = found->second.claims[seat];
    if (holder && holder->token_digest == claim.token_digest) {
      return admit(found->second, seat, "rejoined");
    }
  }
  if (seats_claimed_from(from.address) >= options_.max_per_address) {
    return refuse(Reason::TooManySeats,
                  "too many seats are taken from your address (the limit is " +
                      std::to_string(options_.max_per_address) + ")");
  }
  const auto entry = found != rooms_.end() ? &found->second : create(*name, join);
  if (!entry) return tl::unexpected{entry.error()};
  if (*entry == nullptr) return std::nullopt;
  return free_seat(**entry, join).map([&](Seat seat) { return admit(**entry, seat, "joined"); });
}

void Lobby::hold(Seating seating, Micros last_heard_at) {
  Entry& entry = rooms_.at(seating.room->name());
  entry.claims[seating.seat]->held_until = last_heard_at + kSeatHold;
  entry.room->hold(seating.seat);
  note_change(entry, seating.seat, "lost its connection, and is held");
}

void Lobby::leave(Seating seating) { free(seating, "left"); }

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
  for (const Seating seating : expired) free(seating, "is no longer held");
}

void Lobby::note_progress(Micros now) {
  for (auto& [name, entry] : rooms_) {
    entry.game->note(*world_, entry.room->state(), now);
    entry.room->set_save_trouble(entry.game->trouble());
  }
}

void Lobby::save_every_room() {
  for (auto& [name, entry] : rooms_) entry.game->save(*world_, entry.room->state());
}

void Lobby::reload(std::shared_ptr<const World> world) {
  if (options_.first_state) {
    options_.first_state = carry_over(*world_, *options_.first_state, *world).state;
  }
  for (auto& [name, entry] : rooms_) {
    entry.room->reload(world, entry.game->carry_over(*world_, entry.room->state(), *world));
  }
  world_ = std::move(world);
}

std::vector<StoredSeat> Lobby::seats_to_store(Micros now) const {
  std::vector<StoredSeat> seats;
  for (const auto& [name, entry] : rooms_) {
    for (Seat seat = 0; seat < kSeats && !entry.unsaved; ++seat) {
      const auto& claim = entry.claims[seat];
      if (!claim || claim->is_fleeting) continue;
      seats.push_back({name, world_->object(entry.room->state().progress.checkpoint).name, seat,
                       claim->token_digest,
                       claim->held_until ? *claim->held_until - now : kSeatHold});
    }
  }
  return seats;
}

void Lobby::restore(const StoredSeat& stored, Micros now) {
  if (options_.only_room && stored.room != options_.only_room) return;
  if (!rooms_.contains(stored.room)) {
    auto game = claim_game(stored.room, false);
    if (const auto ready = game->wait(); !ready) {
      options_.log.warn("a seat is no longer held: " + ready.error().message);
      return;
    }
    const Object* start = game->has_save() ? nullptr : find_checkpoint(*world_, stored.checkpoint);
    open(stored.room, std::move(game), start != nullptr ? start->id : kNoEntity, false);
  }
  Entry& entry = rooms_.at(stored.room);
  entry.claims[stored.seat] = Claim{stored.token_digest, kAnyAddress, now + stored.time_left};
  entry.room->hold(stored.seat);
}

tl::expected<Lobby::Entry*, Refusal> Lobby::create(const std::string& name, const Join& join) {
  if (rooms_.size() >= options_.max_rooms) {
    return refuse(Reason::ServerFull, "the server is full (its limit on rooms is " +
                                          std::to_string(options_.max_rooms) + ")");
  }
  const Object* start = find_checkpoint(*world_, join.checkpoint);
  if (start == nullptr && !join.checkpoint.empty()) {
    return refuse(Reason::BadRequest,
                  "the server's world has no checkpoint " + in_quotes(join.checkpoint));
  }

  const bool unsaved = join.unsaved && !options_.only_room;
  auto waiting = unsaved ? decltype(unopened_)::node_type{} : unopened_.extract(name);
  auto game = waiting ? std::move(waiting.mapped()) : claim_game(name, unsaved);
  const auto is_ready = game->is_ready();
  if (!is_ready) return refuse(Reason::SaveUnavailable, is_ready.error().message);
  if (!*is_ready) {
    unopened_[name] = std::move(game);
    return nullptr;
  }
  if (start != nullptr && !game->may_begin_at(*world_, start->name)) {
    return refuse(Reason::BadRequest, "checkpoint " + in_quotes(join.checkpoint) +
                                          " is not open, and this room has not reached it");
  }
  return &open(name, std::move(game), start != nullptr ? start->id : kNoEntity, unsaved);
}

std::unique_ptr<SavedGame> Lobby::claim_game(const std::string& name, bool unsaved) const {
  return std::make_unique<SavedGame>(
      unsaved ? nullptr : options_.saves, GameKey{world_->name(), name},
      options_.saves ? options_.saves->reporter() : options_.log.warner());
}

Lobby::Entry& Lobby::open(const std::string& name, std::unique_ptr<SavedGame> game,
                          EntityId checkpoint, bool unsaved) {
  // Also where its state is not wanted, since this learns what the world has no place for.
  State state = game->begin(*world_, checkpoint, options_.rooms.rules);
  if (auto first = std::exchange(options_.first_state, std::nullopt)) state = std::move(*first);
  auto room = std::make_unique<Room>(name, world_, std::move(state), options_.rooms);
  return rooms_[name] = Entry{std::move(game), std::move(room), unsaved};
}

tl::expected<Seat, Refusal> Lobby::free_seat(const Entry& entry, const Join& join) {
  const auto& claims = entry.claims;
  const std::string room = "room " + in_quotes(entry.room->name());
  if (claims[0] && claims[1]) {
    const bool is_held = claims[0]->held_until || claims[1]->held_until;
    return refuse(Reason::RoomFull,
                  room + " is full" + (is_held ? ": a seat is held for a player who is away" : ""));
  }
  const Seat wanted = join.seat.value_or(join.role ? entry.room->state().seat_of(*join.role) : 0);
  if (claims[wanted] && !join.seat) return other(wanted);
  if (claims[wanted]) {
    return refuse(Reason::SeatTaken,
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

void Lobby::free(Seating seating, const std::string& why) {
  const auto found = rooms_.find(seating.room->name());
  Entry& entry = found->second;
  entry.claims[seating.seat].reset();
  entry.room->vacate(seating.seat);
  note_change(entry, seating.seat, why);
  if (entry.claims[other(seating.seat)]) return;
  entry.game->save(*world_, entry.room->state());
  rooms_.erase(found);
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
