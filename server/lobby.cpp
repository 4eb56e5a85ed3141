#include "server/lobby.hpp"

#include <algorithm>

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

const Object* find_checkpoint(const World& world, const std::string& name) {
  const Object* object = world.find_object(name);
  return object != nullptr && object->kind == ObjectClass::Checkpoint ? object : nullptr;
}

}  // namespace

Lobby::Lobby(std::shared_ptr<const World> world, ServerOptions options)
    : world_{std::move(world)}, options_{std::move(options)} {}

tl::expected<Lobby::Admission, Refusal> Lobby::join(const Join& join, PeerId peer, Endpoint from) {
  const auto name = normal_room_name(join.room);
  if (!name) return refuse(Reason::BadRequest, name.error().message);
  // Only a digest is kept, so neither a stored file nor the time to compare gives a token away.
  const Claim claim{derive_key(join.token, "handfast seat"), from.address};
  const auto admit = [&](Entry& entry, Seat seat, const std::string& how) {
    const Admission admission{{entry.room.get(), seat}, entry.room->peer_in(seat)};
    entry.claims[seat] = claim;
    entry.room->attach(seat, peer);
    note_change(entry, seat, how + " from " + to_string(from));
    return admission;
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
  return free_seat(**entry, join.seat).map([&](Seat seat) {
    return admit(**entry, seat, "joined");
  });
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

std::vector<StoredSeat> Lobby::seats_to_store(Micros now) const {
  std::vector<StoredSeat> seats;
  for (const auto& [name, entry] : rooms_) {
    for (Seat seat = 0; seat < kSeats && !entry.unsaved; ++seat) {
      const auto& claim = entry.claims[seat];
      if (!claim) continue;
      seats.push_back({name, world_->object(entry.room->state().progress.checkpoint).name, seat,
                       claim->token_digest,
                       claim->held_until ? *claim->held_until - now : kSeatHold});
    }
  }
  return seats;
}

void Lobby::restore(const StoredSeat& stored, Micros now) {
  const auto found = rooms_.find(stored.room);
  const Object* checkpoint = find_checkpoint(*world_, stored.checkpoint);
  Entry& entry =
      found != rooms_.end()
          ? found->second
          : open(stored.room, checkpoint != nullptr ? checkpoint->id : world_->start(), false);
  entry.claims[stored.seat] = Claim{stored.token_digest, kAnyAddress, now + stored.time_left};
  entry.room->hold(stored.seat);
}

tl::expected<Lobby::Entry*, Refusal> Lobby::create(const std::string& name, const Join& join) {
  if (rooms_.size() >= options_.max_rooms) {
    return refuse(Reason::ServerFull, "the server is full (its limit on rooms is " +
                                          std::to_string(options_.max_rooms) + ")");
  }
  if (join.checkpoint.empty()) return &open(name, world_->start(), join.unsaved);
  const Object* checkpoint = find_checkpoint(*world_, join.checkpoint);
  if (checkpoint == nullptr) {
    return refuse(Reason::BadRequest,
                  "the server's world has no checkpoint " + in_quotes(join.checkpoint));
  }
  if (!checkpoint->flag(Property::Open) && checkpoint->id != world_->start()) {
    return refuse(Reason::BadRequest,
                  "checkpoint " + in_quotes(join.checkpoint) + " is not open to a new room");
  }
  return &open(name, checkpoint->id, join.unsaved);
}

Lobby::Entry& Lobby::open(const std::string& name, EntityId checkpoint, bool unsaved) {
  return rooms_[name] =
             Entry{std::make_unique<Room>(name, world_, checkpoint, options_.rooms), unsaved};
}

tl::expected<Seat, Refusal> Lobby::free_seat(const Entry& entry, std::optional<Seat> wanted) {
  const auto& claims = entry.claims;
  const std::string room = "room " + in_quotes(entry.room->name());
  if (claims[0] && claims[1]) {
    const bool is_held = claims[0]->held_until || claims[1]->held_until;
    return refuse(Reason::RoomFull,
                  room + " is full" + (is_held ? ": a seat is held for a player who is away" : ""));
  }
  if (!wanted) return claims[0] ? 1 : 0;
  if (claims[*wanted]) {
    return refuse(Reason::SeatTaken,
                  "seat " + std::to_string(*wanted + 1) + " of " + room + " is taken");
  }
  return *wanted;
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
  if (!entry.claims[other(seating.seat)]) rooms_.erase(found);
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
