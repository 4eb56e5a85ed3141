// The part of Lobby that opens, lists and closes rooms.

#include <algorithm>
#include <ctime>
#include <utility>

#include "common/net/delta.hpp"
#include "common/net/text.hpp"
#include "server/lobby.hpp"
#include "server/quoting.hpp"

namespace handfast {
namespace {

constexpr std::size_t kCrowdedFacts = kMaxFacts / 4 * 3;

const std::string& place_in(const Room& room) {
  const World& world = room.world();
  return world.street(world.object(room.state().progress.checkpoint).street).name;
}

}  // namespace

void Lobby::group_rooms_by_street() {
  std::ranges::stable_sort(playing_, {}, [](const Room* room) {
    const Body& body = room->recent_state().runners[0].body;
    return std::pair{body.street, body.position.x};
  });
}

Room* Lobby::find_room(const std::string& name) const {
  const auto found = rooms_.find(name);
  return found == rooms_.end() ? nullptr : found->second.room.get();
}

Welcome Lobby::welcome_to(Seating seating) const {
  const Entry& entry = rooms_.at(seating.room->name());
  const Edition& played = editions_[entry.world];
  return {seating.seat,
          seating.room->epoch(),
          played.manifest_hash,
          static_cast<std::uint32_t>(played.manifest().size()),
          seating.room->name(),
          entry.lineage,
          options_.accepts_offered_saves};
}

Directory Lobby::directory() const {
  Directory shown{options_.name, options_.message};
  for (const Edition& each : editions_) shown.worlds.push_back(each.world->name());
  for (const auto& [name, entry] : rooms_) {
    const auto seat = entry.lone_player();
    if (entry.lock || !seat) continue;
    shown.rooms.push_back(
        {name, world_at(entry.world).name(), entry.room->player_in(*seat), place_in(*entry.room)});
    if (shown.rooms.size() == kMostListedRooms) break;
  }
  return shown;
}

std::vector<RoomListing> Lobby::list() const {
  std::vector<RoomListing> listings;
  for (const auto& [name, entry] : rooms_) {
    const Room& room = *entry.room;
    RoomListing listing{name, room.world().name(), place_in(room), entry.lock.has_value(),
                        room.state().tick};
    for (Seat seat = 0; seat < kSeats; ++seat) {
      const auto& claim = entry.claims[seat];
      if (!claim) continue;
      listing.players.push_back(
          {seat, room.player_in(seat), claim->key, claim->address, !claim->held_until});
    }
    listings.push_back(std::move(listing));
  }
  return listings;
}

Result<std::string> Lobby::reserve(const std::string& world, const RoomSecret& secret) {
  if (options_.only_room) return fail("this server has only one room");
  return find_world(world).map([&](WorldIndex index) {
    std::string name = unused_name();
    book_.write(name, {world_at(index).name(), lock_of(name, secret)});
    return name;
  });
}

void Lobby::reload(WorldIndex world, Edition edition) {
  const Edition old = std::exchange(editions_.at(world), std::move(edition));
  const std::shared_ptr<const World>& edited = editions_[world].world;
  observed_world_.reset();
  show_observer(world);
  if (first_state_ && world == 0) {
    first_state_ = carry_over(*old.world, *first_state_, *edited).state;
  }
  for (auto& [name, entry] : rooms_) {
    if (entry.world != world) continue;
    entry.room->reload(edited, entry.game->carry_over(*old.world, entry.room->state(), *edited));
  }
}

void Lobby::put_state(Room& room, State state) {
  show_observer(world_of(room));
  if (state.tick != room.state().tick) return room.restart(std::move(state));
  room.reload(editions_[world_of(room)].world, std::move(state));
}

std::optional<std::pair<const Room*, std::size_t>> Lobby::find_crowded_room() {
  if (playing_.empty()) return std::nullopt;
  const Room* room = playing_[rooms_measured_++ % playing_.size()];
  bool& is_crowded = rooms_.at(room->name()).is_crowded;
  if (is_crowded) return std::nullopt;
  const std::size_t values = facts_of(room->state()).size();
  is_crowded = values >= kCrowdedFacts;
  return is_crowded ? std::optional{std::pair{room, values}} : std::nullopt;
}

Result<WorldIndex> Lobby::find_world(const std::string& name) const {
  std::string offered;
  for (WorldIndex index = 0; index < editions_.size(); ++index) {
    const std::string own = printable(world_at(index).name());
    if (name.empty() || folded(printable(name)) == folded(own)) return index;
    offered += (index == 0 ? "" : ", ") + own;
  }
  return fail("the server has no world " + in_quotes(name) + ": it offers " + offered);
}

Result<WorldIndex> Lobby::world_for(const std::string& room, const std::string& wanted) const {
  if (options_.only_room) return WorldIndex{0};
  if (const std::string own = book_.page_of(room).world; !own.empty()) {
    if (auto index = find_world(own)) return index;
  }
  return find_world(wanted);
}

std::string Lobby::unused_name() const {
  std::string name = random_room_name();
  while (book_.has(name) || rooms_.contains(name)) name = random_room_name();
  return name;
}

std::optional<Refusal> Lobby::check_room_for_more(const std::string& name, bool unsaved,
                                                  IpAddress from) const {
  if (is_draining_) {
    return Refusal{Reason::Draining, "the server is about to stop, and opens no more rooms"};
  }
  if (rooms_.size() >= options_.max_rooms) {
    return Refusal{Reason::ServerFull, "the server is full (its limit on rooms is " +
                                           std::to_string(options_.max_rooms) + ")"};
  }
  return adds_a_save(name, unsaved) ? check_room_for_a_save(from) : std::nullopt;
}

bool Lobby::adds_a_save(const std::string& name, bool unsaved) const {
  return options_.saves && !unsaved && !book_.page_of(name).is_saved;
}

std::optional<Refusal> Lobby::check_room_for_a_save(std::optional<IpAddress> from) const {
  const Limits& limits = options_.limits;
  if (options_.only_room) return std::nullopt;
  if (book_.saved_rooms() >= limits.saved_rooms) {
    return Refusal{Reason::TooManySaves,
                   "the server can save no more rooms (its limit on saved rooms is " +
                       std::to_string(limits.saved_rooms) + ")"};
  }
  if (!from || book_.founded_by(*from) < limits.saved_rooms_per_address) return std::nullopt;
  return Refusal{Reason::TooManySaves,
                 "too many saved rooms were begun from your address (the limit is " +
                     std::to_string(limits.saved_rooms_per_address) +
                     "): go on in one of them, or ask the server's host"};
}

tl::expected<Lobby::Entry*, Refusal> Lobby::create(const std::string& name, const Join& join,
                                                   IpAddress from) {
  const bool unsaved = join.unsaved && !options_.only_room;
  if (const auto refusal = check_room_for_more(name, unsaved, from))
    return tl::unexpected{*refusal};
  const auto index = world_for(name, join.world);
  if (!index) return refused(Reason::BadRequest, index.error().message);
  const World& world = world_at(*index);
  const Object* start = find_checkpoint(world, join.checkpoint);
  if (start == nullptr && !join.checkpoint.empty()) {
    return refused(Reason::BadRequest,
                   "the server's world has no checkpoint " + in_quotes(join.checkpoint));
  }

  Opening opening{name, *index, unsaved, lock_on(name)};
  if (join.secret && !options_.only_room) opening.lock = lock_of(name, *join.secret);
  const GameKey key{world.name(), name};
  auto waiting = unsaved ? decltype(unopened_)::node_type{} : unopened_.extract(key);
  auto game = waiting ? std::move(waiting.mapped()) : claim_game(opening);
  const auto is_ready = game->is_ready();
  if (!is_ready) return refused(Reason::SaveUnavailable, is_ready.error().message);
  if (!*is_ready) {
    unopened_[key] = std::move(game);
    return nullptr;
  }
  if (start != nullptr && !options_.rooms.opens_every_checkpoint &&
      !game->may_begin_at(world, start->name)) {
    return refused(Reason::BadRequest, "checkpoint " + in_quotes(join.checkpoint) +
                                           " is not open, and this room has not reached it");
  }
  const bool is_new_save = adds_a_save(name, unsaved);
  Entry& entry = open(opening, std::move(game), start != nullptr ? start->id : kNoEntity);
  if (is_new_save && !options_.only_room) book_.note_founder(name, from);
  entry.takes_strangers = join.goal == Goal::Partner;
  return &entry;
}

std::unique_ptr<SavedGame> Lobby::claim_game(const Opening& opening) const {
  return std::make_unique<SavedGame>(
      opening.unsaved ? nullptr : options_.saves,
      GameKey{world_at(opening.world).name(), opening.name},
      options_.saves ? options_.saves->reporter() : options_.log.warner());
}

Lobby::Entry& Lobby::open(const Opening& opening, std::unique_ptr<SavedGame> game,
                          EntityId checkpoint) {
  const std::shared_ptr<const World>& world = editions_[opening.world].world;
  // Also where its state is not wanted, since this learns what the world has no place for.
  State state = game->begin(*world, checkpoint, options_.rooms.rules);
  if (auto first = std::exchange(first_state_, std::nullopt)) state = std::move(*first);
  show_observer(opening.world);
  auto room = std::make_unique<Room>(opening.name, world, std::move(state), options_.rooms);
  Entry& entry = rooms_[opening.name] =
      Entry{std::move(game), std::move(room), opening.world, opening.unsaved, opening.lock};

  const RoomBook::Page page = book_.page_of(opening.name);
  begin_lineage(entry, entry.game->has_save() ? page.saved_at : 0);
  if (options_.saves && !opening.unsaved) {
    // A host who plays without a secret leaves the room as private as it was on any other server.
    book_.write(opening.name,
                {world->name(), opening.lock ? opening.lock : page.lock, true, page.saved_at});
  }
  return entry;
}

void Lobby::close(Entry& entry) {
  const std::string name = entry.room->name();
  entry.game->save(entry.room->world(), entry.room->state());
  RoomBook::Page page = book_.page_of(name);
  if (!page.is_saved) {
    book_.erase(name);
  } else if (!entry.unsaved) {
    page.saved_at = std::time(nullptr);
    book_.write(name, std::move(page));
  }
  rooms_.erase(name);
}

// An observer knows one world at a time.
void Lobby::show_observer(WorldIndex world) {
  if (std::exchange(observed_world_, world) == world || options_.rooms.observer == nullptr) return;
  options_.rooms.observer->on_new_world(editions_[world]);
}

}  // namespace handfast
