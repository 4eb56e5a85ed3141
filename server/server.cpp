#include "server/server.hpp"

#include <algorithm>
#include <utility>
#include <variant>
#include <vector>

#include "common/net/records.hpp"

namespace handfast {
namespace {

// For those who are shaking hands, rejoining or being told why they are refused.
constexpr std::size_t kSparePeers = 64;
constexpr std::size_t kSparePeersPerAddress = 16;
// After a longer stall the rooms lose time rather than race through it.
constexpr std::int64_t kMaxCatchUpTicks = 30;
constexpr std::size_t kUploadBytesAtOnce = 4 * Upload::kChunkBytes;
constexpr Micros kNoteInterval = kMicrosPerSecond / 10;
constexpr Micros kMinute = 60 * kMicrosPerSecond;

// Null for a server that has no folder.
Result<std::unique_ptr<os::FolderLocks>> lock_data_folder(const ServerOptions& options) {
  if (!options.data_dir) return nullptr;
  auto locks = os::FolderLocks::open(*options.data_dir);
  if (!locks) return locks;
  const std::string folder = options.data_dir->string();
  const auto taken = (*locks)->try_take(SaveStore::kServerLock);
  if (!taken) return fail("cannot lock " + folder + ": " + taken.error().message);
  if (!*taken)
    return fail("another server is using " + folder + ": each needs its own data folder");
  return locks;
}

// Opens the saves, and puts the room's name in the form that joins will have.
Result<> complete(ServerOptions& options) {
  if (options.only_room) {
    const auto name = normal_room_name(*options.only_room);
    if (!name) return fail(name.error());
    options.only_room = *name;
  }
  if (options.saves || !options.data_dir) return {};
  return SaveStore::open(*options.data_dir, options.log.warner())
      .map([&](std::shared_ptr<SaveStore> saves) { options.saves = std::move(saves); });
}

}  // namespace

Result<std::unique_ptr<Server>> Server::open(std::shared_ptr<const World> world,
                                             ServerOptions options, Micros now) {
  auto data_lock = lock_data_folder(options);
  if (!data_lock) return fail(data_lock.error());
  if (const auto completed = complete(options); !completed) return fail(completed.error());
  const auto address = look_up(options.bind);
  if (!address) return fail("cannot listen: " + address.error().message);
  auto host = Host::listen({*address, options.port}, options.max_rooms * kSeats + kSparePeers,
                           options.max_per_address + kSparePeersPerAddress);
  if (!host) return fail(host.error());
  const auto seed = options.data_dir
                        ? lasting_secret(*options.data_dir / "server-identity", "server-identity")
                        : random_key();
  if (!seed) return fail(seed.error());

  std::unique_ptr<Server> server{
      new Server{std::move(world), std::move(options), std::move(*host), *seed, now}};
  server->data_lock_ = std::move(*data_lock);
  if (server->seat_file_) {
    const auto seats = server->seat_file_->read();
    if (!seats) return fail(seats.error());
    for (const StoredSeat& seat : *seats) server->lobby_.restore(seat, now);
  }
  return server;
}

Server::Server(std::shared_ptr<const World> world, ServerOptions options, Host host,
               const Key& seed, Micros now)
    : options_{std::move(options)},
      host_{std::move(host)},
      identity_{seed},
      edition_{edition_of(world)},
      lobby_{std::move(world), options_},
      now_{now},
      ticks_began_at_{now},
      next_housekeeping_at_{now},
      next_note_at_{now},
      next_store_at_{now + kMinute},
      next_report_at_{now} {
  if (options_.world_path) watcher_.emplace(*options_.world_path);
  if (options_.data_dir) seat_file_.emplace(*options_.data_dir / "server-seats", options_.log);
}

void Server::advance(Micros now) {
  now_ = now;
  if (lobby_.rooms_with_players().empty()) {
    ticks_began_at_ = now;
    ticks_run_ = 0;
  }
  host_.receive(now, [this](const HostEvent& event) { handle(event); });
  admit_those_waiting();
  take_edits();
  if (now >= next_housekeeping_at_) keep_house();
  send_uploads();
  run_ticks();
  if (now >= next_note_at_) {
    next_note_at_ = now + kNoteInterval;
    lobby_.note_progress(now);
  }
  const SendMessage sender = [this](PeerId peer, Channel channel, ByteView message) {
    send(peer, channel, message);
  };
  for (Room* room : lobby_.rooms_with_players()) room->send_due(sender);
  host_.flush();
  store_seats();
}

Result<> Server::shut_down() {
  lobby_.save_every_room();
  if (seat_file_) seat_file_->write(lobby_.seats_to_store(now_));
  const Bytes notice = encode_control(Refusal{Reason::ShuttingDown, "the server has shut down"});
  for (auto& [peer, guest] : guests_) {
    if (!guest.link) continue;
    guest.link->seal(Channel::Control, notice, packet_);
    host_.drop_after(peer, packet_);
  }
  return flush_saves();
}

Result<> Server::flush_saves() { return options_.saves ? options_.saves->flush() : Result<>{}; }

std::optional<Micros> Server::next_tick_at() const {
  if (lobby_.rooms_with_players().empty()) return std::nullopt;
  return ticks_began_at_ + (ticks_run_ + 1) * kMicrosPerSecond / kTicksPerSecond;
}

ServerCounts Server::counts() const {
  ServerCounts counts = counts_;
  counts.malformed += host_.traffic().socket_errors;
  return counts;
}

void Server::handle(const HostEvent& event) {
  if (event.kind != HostEvent::Kind::Received) {
    forget(event.peer);
    if (event.kind == HostEvent::Kind::Connected) guests_[event.peer].heard_at = now_;
    return;
  }
  const auto guest = guests_.find(event.peer);
  if (guest == guests_.end()) return;  // it has been dismissed
  if (++guest->second.packets_this_second > kMaxPacketsPerSecond) {
    ++counts_.over_rate;
  } else if (!receive(event, guest->second)) {
    ++counts_.malformed;
  }
}

bool Server::receive(const HostEvent& event, Guest& guest) {
  if (!guest.link) {
    return event.channel == Channel::Control && shake_hands(event.peer, guest, event.packet);
  }
  const Opened opened = guest.link->open(event.channel, event.packet, message_);
  if (opened != Opened::Fresh) return opened == Opened::Repeated;
  if (event.channel == Channel::Control) {
    const auto control = decode_control(message_);
    return control && obey(event.peer, guest, *control);
  }
  const bool is_own = event.channel == Channel::Inputs;
  if (!guest.seating || (!is_own && event.channel != kStandInChannel)) return false;
  const auto inputs = decode_inputs(message_);
  if (!inputs) return false;
  const auto [room, seat] = *guest.seating;
  if (is_own) {
    guest.heard_at = now_;
    room->receive(seat, *inputs, now_);
  } else {
    room->receive_for_partner(seat, *inputs);
  }
  return true;
}

bool Server::shake_hands(PeerId peer, Guest& guest, ByteView hello) {
  if (const auto version = version_in(hello); version && *version != kProtocolVersion) {
    ++counts_.refusals;
    options_.log.info("refused " + to_string(host_.endpoint_of(peer)) + ": it speaks protocol " +
                      std::to_string(*version) + ", not " + std::to_string(kProtocolVersion));
    host_.send(peer, Channel::Control, preamble());
    host_.close(peer);
    guests_.erase(peer);
    return true;
  }
  const auto answer = identity_.answer(hello);
  if (!answer) return false;
  host_.send(peer, Channel::Control, answer->reply);
  guest.link = answer->link;
  return true;
}

bool Server::obey(PeerId peer, Guest& guest, const Control& control) {
  if (std::holds_alternative<Leave>(control)) {
    if (guest.seating) lobby_.leave(*guest.seating);
    guests_.erase(peer);
    host_.drop(peer);
    return true;
  }
  if (const auto* join = std::get_if<Join>(&control)) {
    if (guest.seating || guest.unanswered) return false;
    guest.unanswered = *join;
    admit(peer, guest);
    return true;
  }
  if (!guest.seating) return false;
  if (const auto* line = std::get_if<ChatLine>(&control)) {
    pass_on(peer, guest, line->text);
    return true;
  }
  const auto* want = std::get_if<Want>(&control);
  if (want == nullptr) return false;
  // One that crossed a reload on its way is no fault. Another follows the new Welcome.
  return want->epoch != guest.seating->room->epoch() || guest.upload.start(edition_, *want);
}

void Server::admit(PeerId peer, Guest& guest) {
  const Endpoint from = host_.endpoint_of(peer);
  const auto admission = lobby_.join(*guest.unanswered, peer, from);
  if (!admission) {
    ++counts_.refusals;
    options_.log.info("refused " + to_string(from) + ": " + admission.error().text);
    dismiss(peer, admission.error());
    return;
  }
  if (!*admission) {
    waiting_.push_back(peer);
    return;
  }
  const auto [seating, replaced] = **admission;
  if (replaced) dismiss(*replaced, {Reason::Replaced, "you have joined again from somewhere else"});
  guest.heard_at = now_;
  guest.unanswered.reset();
  guest.seating = seating;
  welcome(peer, seating);
}

void Server::admit_those_waiting() {
  for (const PeerId peer : std::exchange(waiting_, {})) {
    const auto guest = guests_.find(peer);
    if (guest != guests_.end() && guest->second.unanswered) admit(peer, guest->second);
  }
  if (waiting_.empty()) lobby_.forget_unopened_rooms();
}

void Server::welcome(PeerId peer, Seating seating) {
  const auto manifest_size = static_cast<std::uint32_t>(edition_.pack.manifest.size());
  send(peer, Channel::Control,
       encode_control(
           Welcome{seating.seat, seating.room->epoch(), edition_.manifest_hash, manifest_size}));
}

void Server::dismiss(PeerId peer, const Refusal& refusal) {
  send(peer, Channel::Control, encode_control(refusal));
  host_.close(peer);
  guests_.erase(peer);
}

// ENet's own disconnects are not sealed, so they never free a seat.
void Server::forget(PeerId peer) {
  const auto guest = guests_.extract(peer);
  if (guest && guest.mapped().seating) {
    lobby_.hold(*guest.mapped().seating, guest.mapped().heard_at);
  }
}

void Server::send(PeerId peer, Channel channel, ByteView message) {
  guests_.at(peer).link->seal(channel, message, packet_);
  host_.send(peer, channel, packet_);
}

void Server::run_ticks() {
  const std::int64_t behind =
      (now_ - ticks_began_at_) * kTicksPerSecond / kMicrosPerSecond - ticks_run_;
  if (behind > kMaxCatchUpTicks) {
    ticks_run_ += behind - kMaxCatchUpTicks;
    counts_.skipped_ticks += static_cast<std::uint64_t>(behind - kMaxCatchUpTicks);
  }
  for (auto due_at = next_tick_at(); due_at && *due_at <= now_; due_at = next_tick_at()) {
    for (Room* room : lobby_.rooms_with_players()) room->beat(*due_at);
    counts_.room_ticks += lobby_.rooms_with_players().size();
    ++ticks_run_;
  }
}

void Server::send_uploads() {
  for (auto& [peer, guest] : guests_) {
    if (guest.upload.is_done() || host_.is_congested(peer)) continue;
    guest.heard_at = now_;  // it has taken what came before
    for (std::size_t sent = 0; sent < kUploadBytesAtOnce && !guest.upload.is_done();) {
      const Bytes message = encode_control(guest.upload.next());
      send(peer, Channel::Control, message);
      sent += message.size();
    }
  }
}

void Server::keep_house() {
  next_housekeeping_at_ = now_ + kMicrosPerSecond;
  std::vector<PeerId> silent;
  for (auto& [peer, guest] : guests_) {
    guest.packets_this_second = 0;
    if (now_ - guest.heard_at > kSilenceLimit) silent.push_back(peer);
  }
  for (const PeerId peer : silent) {
    forget(peer);
    host_.drop(peer);
  }
  lobby_.expire_holds(now_);

  const ServerCounts troubles{.malformed = counts().malformed,
                              .over_rate = counts_.over_rate,
                              .skipped_ticks = counts_.skipped_ticks};
  if (now_ < next_report_at_ || troubles == reported_) return;
  next_report_at_ = now_ + kMinute;
  reported_ = troubles;
  options_.log.warn("so far: " + std::to_string(troubles.malformed) + " malformed packets, " +
                    std::to_string(troubles.over_rate) + " over the rate limit, " +
                    std::to_string(troubles.skipped_ticks) + " ticks skipped");
}

// Each minute too, so that after a crash the file's age tells how long the players have been gone.
void Server::store_seats() {
  if (!seat_file_ || seat_file_->is_writing()) return;
  const bool is_due = now_ >= next_store_at_ && !lobby_.rooms_with_players().empty();
  if (!lobby_.take_changed() && !is_due) return;
  next_store_at_ = now_ + kMinute;
  seat_file_->write(lobby_.seats_to_store(now_));
}

}  // namespace handfast
