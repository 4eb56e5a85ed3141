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
constexpr Micros kMinute = 60 * kMicrosPerSecond;

}  // namespace

Result<std::unique_ptr<Server>> Server::open(std::shared_ptr<const World> world,
                                             ServerOptions options, Micros now) {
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
      pack_{write_pack(*world)},
      manifest_hash_{hash_blob(pack_.manifest)},
      lobby_{std::move(world), options_},
      now_{now},
      ticks_began_at_{now},
      next_housekeeping_at_{now},
      next_store_at_{now + kMinute},
      next_report_at_{now} {
  pack_.blobs[manifest_hash_] = pack_.manifest;
  if (options_.data_dir) seat_file_.emplace(*options_.data_dir / "server-seats", options_.log);
}

void Server::advance(Micros now) {
  now_ = now;
  if (lobby_.rooms_with_players().empty()) {
    ticks_began_at_ = now;
    ticks_run_ = 0;
  }
  host_.receive(now, [this](const HostEvent& event) { handle(event); });
  if (now >= next_housekeeping_at_) keep_house();
  send_uploads();
  run_ticks();
  const SendMessage sender = [this](PeerId peer, Channel channel, ByteView message) {
    send(peer, channel, message);
  };
  for (Room* room : lobby_.rooms_with_players()) room->send_due(sender);
  host_.flush();
  store_seats();
}

void Server::shut_down() {
  if (seat_file_) seat_file_->write(lobby_.seats_to_store(now_));
  const Bytes notice = encode_control(Refusal{Reason::ShuttingDown, "the server has shut down"});
  for (auto& [peer, guest] : guests_) {
    if (!guest.link) continue;
    guest.link->seal(Channel::Control, notice, packet_);
    host_.drop_after(peer, packet_);
  }
}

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
  if (event.channel != Channel::Inputs || !guest.seating) return false;
  const auto inputs = decode_inputs(message_);
  if (!inputs) return false;
  guest.heard_at = now_;
  guest.seating->room->receive(guest.seating->seat, *inputs, now_);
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
  if (const auto* join = std::get_if<Join>(&control); join != nullptr && !guest.seating) {
    admit(peer, guest, *join);
    return true;
  }
  const auto* want = std::get_if<Want>(&control);
  return want != nullptr && guest.seating && guest.upload.start(pack_, *want);
}

void Server::admit(PeerId peer, Guest& guest, const Join& join) {
  const Endpoint from = host_.endpoint_of(peer);
  const auto admission = lobby_.join(join, peer, from);
  if (!admission) {
    ++counts_.refusals;
    options_.log.info("refused " + to_string(from) + ": " + admission.error().text);
    dismiss(peer, admission.error());
    return;
  }
  if (admission->replaced) {
    dismiss(*admission->replaced, {Reason::Replaced, "you have joined again from somewhere else"});
  }
  guest.heard_at = now_;
  guest.seating = admission->seating;
  send(peer, Channel::Control,
       encode_control(Welcome{guest.seating->seat, guest.seating->room->epoch(), manifest_hash_,
                              static_cast<std::uint32_t>(pack_.manifest.size())}));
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
    for (Room* room : lobby_.rooms_with_players()) room->tick(*due_at);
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
