#include "server/server.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <variant>
#include <vector>

#include "common/net/records.hpp"
#include "common/sim/save/save.hpp"
#include "server/quoting.hpp"

namespace handfast {
namespace {

// For those who are shaking hands, rejoining or being told why they are refused.
constexpr std::size_t kSparePeers = 64;
constexpr std::size_t kPeersToRefusePerAddress = 8;
// One that sends this many times the rate is not just bunched up by its link.
constexpr unsigned kFloodFactor = 10;
// A packet of up to this many times the limit is still read, so that its sender can be told.
constexpr std::size_t kOversizeFactor = 4;
// After a longer stall the rooms lose time rather than race through it.
constexpr std::int64_t kMaxCatchUpTicks = 30;
constexpr std::size_t kUploadBytesAtOnce = 4 * Upload::kChunkBytes;
// They take turns, so that downloads cannot hold up a tick.
constexpr int kUploadsAtOnce = 4;
constexpr Micros kNoteInterval = kMicrosPerSecond / 10;
constexpr Micros kMinute = 60 * kMicrosPerSecond;
// After 414 days of play. No client takes a snapshot from beyond the last tick.
constexpr Tick kTickToBeginAgainAt = kLastTick - 10 * kTicksPerSecond;

constexpr Micros length_of(std::int64_t ticks) {
  return ticks * kMicrosPerSecond / kTicksPerSecond;
}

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

Result<> check_worlds(const std::vector<Edition>& editions, const Log& log) {
  std::set<std::string> names;
  for (const Edition& edition : editions) {
    const std::string& name = edition.world->name();
    if (!names.insert(folded(name)).second) {
      return fail("two of the server's worlds are called " + in_quotes(name));
    }
    if (auto fits = edition.check(); !fits) return fits;
    for (const std::string& file : edition.tunes_left_out) {
      log.warn(file + " has changed since the world was read, and is left out");
    }
  }
  return {};
}

Result<> open_saves(ServerOptions& options) {
  if (options.saves || !options.data_dir || !options.opens_saves) return {};
  return SaveStore::open(*options.data_dir, options.log.warner())
      .map([&](std::shared_ptr<SaveStore> saves) { options.saves = std::move(saves); });
}

}  // namespace

Result<std::unique_ptr<Server>> Server::open(std::shared_ptr<const World> world,
                                             ServerOptions options, Micros now) {
  std::vector<Edition> editions;
  editions.push_back(edition_of(std::move(world)));
  for (const OfferedWorld& another : options.more_worlds) {
    editions.push_back(edition_of(another.world));
  }
  return open(std::move(editions), std::move(options), now);
}

Result<std::unique_ptr<Server>> Server::open(std::vector<Edition> editions, ServerOptions options,
                                             Micros now) {
  const auto sound =
      normalise(options).and_then([&] { return check_worlds(editions, options.log); });
  if (!sound) return fail(sound.error());
  auto data_lock = lock_data_folder(options);
  if (!data_lock) return fail(data_lock.error());
  if (const auto opened = open_saves(options); !opened) return fail(opened.error());
  const auto address = look_up(options.bind);
  if (!address) return fail("cannot listen: " + address.error().message);
  auto host = Host::listen({*address, options.port}, options.max_rooms * kSeats + kSparePeers,
                           options.max_per_address);
  if (!host) return fail(host.error());
  const auto seed = options.data_dir
                        ? lasting_secret(*options.data_dir / kIdentityFile, "server-identity")
                        : random_key();
  if (!seed) return fail(seed.error());

  std::unique_ptr<Server> server{
      new Server{std::move(editions), std::move(options), std::move(*host), *seed, now}};
  server->data_lock_ = std::move(*data_lock);
  if (const auto read = server->read_data_folder(); !read) return fail(read.error());
  return server;
}

Server::Server(std::vector<Edition> editions, ServerOptions options, Host host, const Key& seed,
               Micros now)
    : options_{std::move(options)},
      host_{std::move(host)},
      identity_{seed},
      door_{options_, identity_.public_key()},
      lobby_{std::move(editions), options_},
      now_{now},
      ticks_began_at_{now},
      next_housekeeping_at_{now},
      next_note_at_{now},
      next_store_at_{now + kMinute},
      next_report_at_{now} {
  limit_host();
  for (WorldIndex index = 0; index <= options_.more_worlds.size(); ++index) {
    const auto& path = index == 0 ? options_.world_path : options_.more_worlds[index - 1].path;
    if (path) watches_.push_back({index, std::make_unique<WorldWatcher>(*path)});
  }
}

Result<> Server::read_data_folder() {
  if (auto read = lobby_.read_book(); !read || !options_.data_dir) return read;
  if (auto read = door_.bans().read(*options_.data_dir); !read) return read;
  seat_file_.emplace(*options_.data_dir / "server-seats", options_.log);
  return seat_file_->read().map([&](const std::vector<StoredSeat>& seats) {
    for (const StoredSeat& seat : seats) lobby_.restore(seat, now_);
  });
}

void Server::limit_host() {
  const Limits& limits = options_.limits;
  host_.set_limits(kOversizeFactor * limits.packet_bytes,
                   std::max(limits.half_open, options_.max_per_address),
                   options_.max_per_address + limits.spare_connections + kPeersToRefusePerAddress);
}

void Server::advance(Micros now) {
  now_ = now;
  if (lobby_.rooms_with_players().empty()) {
    ticks_began_at_ = now;
    ticks_run_ = 0;
  }
  host_.receive(now, [this](const HostEvent& event) { handle(event); });
  admit_those_waiting();
  for (Watch& watch : watches_) take_edits(watch);
  if (now >= next_housekeeping_at_) keep_house();
  send_uploads();
  if (now >= next_note_at_) {
    next_note_at_ = now + kNoteInterval;
    lobby_.note_progress(now);
  }
  run_rooms();
  host_.flush();
  store_seats();
  lobby_.book().store();
  plan_next_duty();
}

void Server::plan_next_duty() {
  next_duty_at_.reset();
  if (lobby_.rooms_with_players().empty()) return;
  Ticks beats = kSnapshotInterval;
  for (const Room* room : lobby_.rooms_with_players()) {
    beats = std::min(beats, room->beats_until_it_sends());
    if (beats == 1) break;
  }
  next_duty_at_ = ticks_began_at_ + length_of(ticks_run_ + beats);
}

Result<> Server::shut_down() {
  lobby_.save_every_room();
  if (seat_file_) seat_file_->write(lobby_.seats_to_store(now_));
  const Bytes notice = encode_control(Refusal{Reason::ShuttingDown, "the server has shut down"});
  for (auto& [peer, guest] : guests_.rows()) {
    if (!guest.link) continue;
    guest.link->seal(Channel::Control, notice, packet_);
    host_.drop_after(peer, packet_);
  }
  return flush_saves();
}

Result<> Server::flush_saves() {
  door_.wait();
  lobby_.flush();
  return options_.saves ? options_.saves->flush() : Result<>{};
}

std::optional<Micros> Server::next_tick_at() const {
  if (lobby_.rooms_with_players().empty()) return std::nullopt;
  return ticks_began_at_ + length_of(ticks_run_ + 1);
}

ServerCounts Server::counts() const {
  ServerCounts counts = counts_;
  const Traffic& traffic = host_.traffic();
  counts.malformed += traffic.socket_errors;
  counts.turned_away += traffic.half_open_dropped;
  counts.bytes_in = traffic.bytes_in;
  counts.bytes_out = traffic.bytes_out;
  counts.saves_written = options_.saves ? options_.saves->written() : 0;
  counts.saves_failed = options_.saves ? options_.saves->failed() : 0;
  counts.saves_expired = lobby_.saves_expired();
  return counts;
}

void Server::handle(const HostEvent& event) {
  if (event.kind != HostEvent::Kind::Received) {
    forget(event.peer);
    if (event.kind == HostEvent::Kind::Connected) greet(event.peer);
    return;
  }
  Guest* guest = guests_.find(event.peer);
  if (guest == nullptr) return;  // it has been dismissed
  if (++guest->packets_this_second > options_.limits.packets_per_second) {
    note_excess(event.peer, *guest);
  } else if (!receive(event, *guest)) {
    ++counts_.malformed;
  }
}

void Server::note_excess(PeerId peer, const Guest& guest) {
  ++counts_.over_rate;
  const unsigned rate = options_.limits.packets_per_second;
  if (guest.packets_this_second <= kFloodFactor * rate) return;
  if (!guest.link) {
    guests_.erase(peer);
    return host_.drop(peer);
  }
  if (guest.seating) lobby_.hold(*guest.seating, now_);
  refuse(peer, {Reason::TooManyPackets, "your game sends far too many packets (the limit is " +
                                            std::to_string(rate) + " a second)"});
}

void Server::note_oversize(PeerId peer, const Guest& guest, std::size_t bytes) {
  const std::string why = "your game sent a packet of " + std::to_string(bytes) +
                          " bytes (the limit is " + std::to_string(options_.limits.packet_bytes) +
                          ")";
  if (guest.seating) return tell(peer, "Dropped: " + why);
  refuse(peer, {Reason::BadRequest, why});
}

bool Server::receive(const HostEvent& event, Guest& guest) {
  if (!guest.link) {
    return event.channel == Channel::Control && shake_hands(event.peer, guest, event.packet);
  }
  const Opened opened = guest.link->open(event.channel, event.packet, message_);
  if (opened != Opened::Fresh) return opened == Opened::Repeated;
  if (event.packet.size() > options_.limits.packet_bytes) {
    note_oversize(event.peer, guest, event.packet.size());
    return false;
  }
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

bool Server::obey(PeerId peer, Guest& guest, const Control& control) {
  if (std::holds_alternative<Leave>(control)) {
    if (guest.seating) lobby_.leave(*guest.seating);
    guests_.erase(peer);
    host_.drop(peer);
    return true;
  }
  if (const auto* join = std::get_if<Join>(&control)) {
    if (guest.unanswered || !guest.key.empty()) return false;
    guest.unanswered = *join;
    admit(peer, guest);
    return true;
  }
  if (!guest.seating) return false;
  if (const auto* line = std::get_if<ChatLine>(&control)) {
    pass_on(peer, guest, line->text);
    return true;
  }
  if (const auto* offer = std::get_if<Offer>(&control)) return take_offer(peer, guest, *offer);
  const auto* want = std::get_if<Want>(&control);
  if (want == nullptr) return false;
  may_be_uploading_ = true;
  // One that crossed a reload on its way is no fault. Another follows the new Welcome.
  const Room& room = *guest.seating->room;
  return want->epoch != room.epoch() ||
         guest.upload.start(lobby_.edition(lobby_.world_of(room)), *want);
}

// ENet's own disconnects are not sealed, so they never free a seat.
void Server::forget(PeerId peer) {
  const Guest* guest = guests_.find(peer);
  if (guest != nullptr && guest->seating) lobby_.hold(*guest->seating, guest->heard_at);
  guests_.erase(peer);
}

void Server::send(PeerId peer, Channel channel, ByteView message) {
  guests_.at(peer).link->seal(channel, message, packet_);
  host_.send(peer, channel, packet_);
}

std::int64_t Server::count_due_ticks() {
  const std::int64_t behind =
      (now_ - ticks_began_at_) * kTicksPerSecond / kMicrosPerSecond - ticks_run_;
  if (behind > kMaxCatchUpTicks) {
    ticks_run_ += behind - kMaxCatchUpTicks;
    counts_.skipped_ticks += static_cast<std::uint64_t>(behind - kMaxCatchUpTicks);
  }
  const std::int64_t before = ticks_run_;
  for (auto due_at = next_tick_at(); due_at && *due_at <= now_; due_at = next_tick_at()) {
    counts_.room_ticks += lobby_.rooms_with_players().size();
    ++ticks_run_;
    ++counts_.beats;
    // One that could wait is judged by the one that it was put off for.
    const Micros needed_at = std::max(*due_at, next_duty_at_.value_or(*due_at));
    if (now_ - needed_at > kMicrosPerSecond / kTicksPerSecond) ++counts_.overruns;
  }
  return ticks_run_ - before;
}

// A room does all of its work at one visit, while its memory is in the cache.
void Server::run_rooms() {
  const std::int64_t due = count_due_ticks();
  const SendMessage sender = [this](PeerId peer, Channel channel, ByteView message) {
    send(peer, channel, message);
  };
  const std::vector<Room*>& rooms = lobby_.rooms_with_players();
  for (std::size_t index = 0; index < rooms.size(); ++index) {
    if (due > 0 && index + 1 < rooms.size()) rooms[index + 1]->prefetch();
    for (std::int64_t tick = ticks_run_ - due + 1; tick <= ticks_run_; ++tick) {
      rooms[index]->beat(ticks_began_at_ + length_of(tick));
    }
    rooms[index]->send_due(sender);
  }
}

void Server::send_uploads() {
  if (!std::exchange(may_be_uploading_, false)) return;
  const PeerId first = next_to_upload_;
  int served = 0;
  for (std::size_t turn = 0; turn < guests_.id_limit() && served < kUploadsAtOnce; ++turn) {
    const auto peer = static_cast<PeerId>((first + turn) % guests_.id_limit());
    Guest* guest = guests_.find(peer);
    if (guest == nullptr || guest->upload.is_done()) continue;
    may_be_uploading_ = true;
    if (host_.is_congested(peer)) continue;
    ++served;
    next_to_upload_ = peer + 1;
    guest->heard_at = now_;  // it has taken what came before
    for (std::size_t sent = 0; sent < kUploadBytesAtOnce && !guest->upload.is_done();) {
      const Bytes message = encode_control(guest->upload.next());
      send(peer, Channel::Control, message);
      sent += message.size();
    }
  }
}

void Server::keep_house() {
  next_housekeeping_at_ = now_ + kMicrosPerSecond;
  std::vector<PeerId> silent;
  for (auto& [peer, guest] : guests_.rows()) {
    guest.packets_this_second = 0;
    if (now_ - guest.heard_at > kSilenceLimit) silent.push_back(peer);
  }
  for (const PeerId peer : silent) {
    forget(peer);
    host_.drop(peer);
  }
  for (Room* room : lobby_.rooms_with_players()) {
    if (room->recent_state().tick < kTickToBeginAgainAt) continue;
    const Save progress = lobby_.progress_of(*room);
    lobby_.put_state(*room, restore(room->world(), progress, kNoEntity, room->state().rules).state);
    welcome_again(*room, "The room's clock has run out, so the game goes on from its checkpoint.");
  }
  door_.forget_old_tallies(now_);
  lobby_.group_rooms_by_street();
  lobby_.expire_holds(now_);
  lobby_.expire_saves(now_);
  lobby_.book().try_again();
  report_troubles();
  warn_of_crowded_room();
}

void Server::report_troubles() {
  const ServerCounts troubles{.malformed = counts().malformed,
                              .over_rate = counts_.over_rate,
                              .skipped_ticks = counts_.skipped_ticks};
  const std::uint64_t half_open = host_.traffic().half_open_dropped;
  if (now_ < next_report_at_ || (troubles == reported_ && half_open == half_open_reported_)) return;
  half_open_reported_ = half_open;
  next_report_at_ = now_ + kMinute;
  reported_ = troubles;
  options_.log.warn("so far: " + std::to_string(troubles.malformed) + " malformed packets, " +
                    std::to_string(troubles.over_rate) + " over the rate limit, " +
                    std::to_string(half_open) +
                    " connections dropped at the limit on half-open ones, " +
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
