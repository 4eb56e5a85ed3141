// The part of Server that does what its admin asks.

#include <cstdint>
#include <system_error>
#include <utility>

#include "common/os/files.hpp"
#include "common/os/futures.hpp"
#include "common/sim/save/codec.hpp"
#include "server/quoting.hpp"
#include "server/server.hpp"

namespace handfast {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kFewestKeyDigits = 6;
constexpr std::size_t kMaxReasonBytes = 200;

// Among players, or bans. A whole key wins over anyone who has taken it for a name.
template <typename Person>
Result<Person> pick(const std::vector<Person>& people, const std::string& typed,
                    const std::string& where) {
  const std::string wanted = folded(typed);
  const Person* found = nullptr;
  for (const Person& person : people) {
    const bool by_key = wanted.size() >= kFewestKeyDigits && person.key.starts_with(wanted);
    const bool by_name =
        !wanted.empty() && !is_fingerprint(wanted) && folded(person.name) == wanted;
    if (!by_key && !by_name) continue;
    if (found != nullptr && found->key != person.key) {
      return fail(in_quotes(typed) + " could be " + found->key + " or " + person.key +
                  ": give the key");
    }
    found = &person;
  }
  if (found == nullptr) return fail("nobody " + where + " has the name or key " + in_quotes(typed));
  return *found;
}

Result<PlayerListing> pick_player(const std::vector<RoomListing>& rooms, const std::string& typed) {
  std::vector<PlayerListing> players;
  for (const RoomListing& room : rooms) {
    players.insert(players.end(), room.players.begin(), room.players.end());
  }
  return pick(players, typed, "here");
}

Result<std::string> normal_reason(const std::string& typed) {
  if (folded(typed).empty()) return std::string{};
  if (typed.size() > kMaxReasonBytes) {
    return fail("the reason is longer than " + std::to_string(kMaxReasonBytes) + " bytes");
  }
  return normal_chat(typed);
}

Result<Room*> find_running(const Lobby& lobby, const std::string& typed) {
  return normal_room_name(typed).and_then([&](const std::string& name) -> Result<Room*> {
    if (Room* room = lobby.find_room(name)) return room;
    return fail("room " + in_quotes(name) + " is not running");
  });
}

// The saves go first: a room is private before it is first saved, so none is copied without its
// secret's hash.
Result<> copy_data(SaveStore& saves, const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_directories(to, error);
  const bool is_empty = !error && fs::is_empty(to, error);
  if (error) return fail("cannot back up to " + to.string() + ": " + error.message());
  if (!is_empty) return fail("cannot back up to " + to.string() + ": the folder is not empty");
  if (auto copied = saves.back_up(to); !copied) return copied;
  for (const char* name : {Server::kIdentityFile, RoomBook::kFileName, RoomBook::kFoundersFileName,
                           BanList::kFileName}) {
    if (!fs::exists(from / name, error) && !error) continue;
    // Unlike fs::copy_file, this waits for the disk.
    auto copied = os::read_file(from / name, SIZE_MAX).and_then([&](const Bytes& bytes) {
      return os::write_file(to / name, bytes, os::Access::OwnerOnly);
    });
    if (!copied) return copied;
  }
  return {};
}

}  // namespace

ServerLoad Server::load() const {
  ServerLoad present{.rooms = lobby_.room_count(),
                     .playing_rooms = lobby_.rooms_with_players().size(),
                     .saved_rooms = lobby_.book().saved_rooms()};
  for (const auto& [peer, guest] : guests_.rows()) {
    ++present.connections;
    if (!guest.seating) continue;
    ++present.players;
    present.loss += guest.link->loss(Channel::Inputs);
  }
  if (present.players > 0) present.loss /= static_cast<double>(present.players);
  return present;
}

Result<Invite> Server::invite(const std::string& room) const {
  Invite invite{.fingerprint = fingerprint(identity())};
  if (options_.only_room) {
    invite.room = *options_.only_room;
    invite.secret = options_.only_room_secret;
  } else if (!room.empty()) {
    const auto name = normal_room_name(room);
    if (!name) return fail(name.error());
    if (lobby_.lock_on(*name)) {
      return fail("room " + in_quotes(*name) + " is private: only its players have its invite");
    }
    invite.room = *name;
  }
  return invite;
}

Result<Invite> Server::invite_to_new_private_room(const std::string& world) {
  const RoomSecret secret = random_room_secret();
  return lobby_.reserve(world, secret).map([&](const std::string& room) {
    return Invite{{}, room, secret, fingerprint(identity())};
  });
}

Result<PlayerListing> Server::kick(const std::string& player, const std::string& reason) {
  const auto why = normal_reason(reason);
  if (!why) return fail(why.error());
  auto meant = pick_player(list(), player);
  if (!meant) return meant;
  expel(
      [&](const PlayerListing& each) { return each.key == meant->key; },
      {Reason::Kicked, "you have been removed from the room" + (why->empty() ? "" : ": " + *why)});
  return meant;
}

Result<Ban> Server::ban(const std::string& player, const std::string& reason, bool with_address) {
  const auto why = normal_reason(reason);
  if (!why) return fail(why.error());
  const auto meant = pick_player(list(), player);
  if (!meant && (with_address || !is_fingerprint(folded(player)))) return fail(meant.error());
  Ban made{.key = meant ? meant->key : folded(player), .reason = *why};
  if (meant) made.name = meant->name;
  if (with_address) made.address = meant->address;
  if (const auto stored = door_.bans().add(made); !stored) return fail(stored.error());

  options_.log.info("banned " + made.key + (made.address ? " and " + dotted(*made.address) : ""));
  expel(
      [&](const PlayerListing& each) {
        return each.key == made.key || each.address == made.address;
      },
      refusal_for(made));
  for (auto& [peer, guest] : guests_.rows()) {
    if (guest.unanswered) guest.key.clear();  // so that it comes to the door again
  }
  return made;
}

Result<Ban> Server::unban(const std::string& player) {
  auto lifted = pick(bans(), player, "who is banned");
  if (!lifted) return lifted;
  if (const auto stored = door_.bans().remove(lifted->key); !stored) return fail(stored.error());
  options_.log.info("no longer banned: " + lifted->key);
  return lifted;
}

Result<std::size_t> Server::say(const std::string& text, const std::string& room) {
  const auto line = normal_chat(text);
  if (!line) return fail(line.error());
  const auto only = room.empty() ? Result<Room*>{nullptr} : find_running(lobby_, room);
  if (!only) return fail(only.error());
  std::size_t listeners = 0;
  for (const auto& [peer, guest] : guests_.rows()) {
    if (!guest.seating || (*only != nullptr && guest.seating->room != *only)) continue;
    tell(peer, *line);
    ++listeners;
  }
  return listeners;
}

Result<> Server::reconfigure(const ServerOptions& options) {
  ServerOptions next = options_;
  next.name = options.name;
  next.message = options.message;
  next.password = options.password;
  next.accepts_offered_saves = options.accepts_offered_saves;
  next.expire_saves_after_days = options.expire_saves_after_days;
  next.limits = options.limits;
  if (auto sound = normalise(next); !sound) return sound;
  const bool has_new_password = next.password != options_.password;
  options_ = std::move(next);
  if (has_new_password) door_.stretch_the_password();
  limit_host();
  return {};
}

void Server::drain(bool is_draining) {
  if (lobby_.is_draining() == is_draining) return;
  lobby_.drain(is_draining);
  options_.log.info(is_draining ? "draining: no more rooms will open" : "rooms may open again");
}

std::future<Result<>> Server::back_up(const fs::path& folder) {
  if (!options_.data_dir) return at_once(Result<>{fail("the server stores nothing to back up")});
  lobby_.save_every_room();
  lobby_.book().flush();
  return std::async(std::launch::async, [saves = options_.saves, from = *options_.data_dir,
                                         folder] { return copy_data(*saves, from, folder); });
}

std::future<Result<Bytes>> Server::export_save(const std::string& room) {
  const auto name = normal_room_name(room);
  if (!name) return at_once(Result<Bytes>{fail(name.error())});
  const Room* running = lobby_.find_room(*name);
  if (running == nullptr) return lobby_.read_save(*name);
  return at_once(Result<Bytes>{encode_save(lobby_.progress_of(*running))});
}

std::future<Result<>> Server::import_save(const std::string& room, ByteView save,
                                          const std::string& world) {
  const auto name = normal_room_name(room);
  if (!name) return at_once(Result<>{fail(name.error())});
  const auto decoded = decode_save(save);
  if (!decoded) return at_once(Result<>{fail(decoded.error())});
  options_.log.info("importing a save for room " + in_quotes(*name));
  Room* running = lobby_.find_room(*name);
  if (running == nullptr) return lobby_.write_save(*name, world, *decoded);
  return at_once(lobby_.replace_save(*running, *decoded).map([&] {
    welcome_again(*running, "The game goes on from a save that the server's admin chose.");
  }));
}

Result<Epoch> Server::edit_room(const std::string& room, const RoomEdit& edit) {
  const auto found = find_running(lobby_, room);
  if (!found) return fail(found.error());
  Room& running = **found;
  return edited(running.world(), running.state(), edit).map([&](State state) {
    lobby_.put_state(running, std::move(state));
    welcome_again(running, "");
    return running.epoch();
  });
}

void Server::expel(const std::function<bool(const PlayerListing&)>& is_meant,
                   const Refusal& refusal) {
  for (const RoomListing& room : list()) {
    for (const PlayerListing& player : room.players) {
      if (!is_meant(player)) continue;
      const auto peer = lobby_.find_room(room.name)->peer_in(player.seat);
      if (peer) dismiss(*peer, refusal);
      lobby_.free(room.name, player.seat, "was removed");
    }
  }
}

}  // namespace handfast
