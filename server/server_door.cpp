// The part of Server that takes a client from connecting to a seat, or tells it why not.

#include <algorithm>
#include <utility>

#include "common/sim/save/codec.hpp"
#include "server/quoting.hpp"
#include "server/server.hpp"

namespace handfast {

void Server::greet(PeerId peer) {
  const IpAddress from = host_.endpoint_of(peer).address;
  const auto connections = std::ranges::count_if(guests_.rows(), [&](const auto& row) {
    return host_.endpoint_of(row.first).address == from;
  });
  auto greeting = door_.greet(from, static_cast<std::size_t>(connections), now_);
  if (greeting.is_ignored) {
    ++counts_.turned_away;
    return host_.drop(peer);
  }
  guests_.put(peer, {.heard_at = now_, .unwelcome = std::move(greeting.refusal)});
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
  auto answer = identity_.answer(hello);
  if (!answer) return false;
  host_.send(peer, Channel::Control, answer->reply);
  guest.link = answer->link;
  guest.handshake = std::move(answer->reply);
  if (const auto refusal = guest.unwelcome) refuse(peer, *refusal);
  return true;
}

void Server::admit(PeerId peer, Guest& guest) {
  if (!door_.is_ready()) return waiting_.push_back(peer);
  const Join& join = *guest.unanswered;
  const Endpoint from = host_.endpoint_of(peer);
  if (guest.key.empty()) {
    auto key = door_.check(join, guest.handshake, from.address, now_);
    if (!key) return refuse(peer, key.error());
    guest.key = std::move(*key);
  }
  if (join.goal == Goal::Directory && !options_.only_room) {
    guest.unanswered.reset();
    return send(peer, Channel::Control, encode_control(lobby_.directory()));
  }

  const auto admission = lobby_.join(join, {peer, from, guest.key});
  if (!admission) {
    if (join.secret && admission.error().reason == Reason::WrongSecret) {
      door_.note_wrong_guess(from.address, now_);
    }
    return refuse(peer, admission.error());
  }
  if (!*admission) return waiting_.push_back(peer);
  const auto [seating, replaced] = **admission;
  if (replaced) dismiss(*replaced, {Reason::Replaced, "you have joined again from somewhere else"});
  guest.heard_at = now_;
  guest.unanswered.reset();
  guest.seating = seating;
  welcome(peer, guest);
}

void Server::admit_those_waiting() {
  for (const PeerId peer : std::exchange(waiting_, {})) {
    Guest* guest = guests_.find(peer);
    if (guest != nullptr && guest->unanswered) admit(peer, *guest);
  }
  if (waiting_.empty()) lobby_.forget_unopened_rooms();
}

void Server::welcome(PeerId peer, Guest& guest) {
  guest.upload = {};
  send(peer, Channel::Control, encode_control(lobby_.welcome_to(*guest.seating)));
}

void Server::welcome_again(const Room& room, const std::string& notice) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const auto peer = room.peer_in(seat);
    if (!peer) continue;
    welcome(*peer, guests_.at(*peer));
    if (!notice.empty()) tell(*peer, notice);
  }
}

bool Server::take_offer(PeerId peer, Guest& guest, const Offer& offer) {
  const auto decline = [&](const std::string& why) {
    send(peer, Channel::Control, encode_control(Declined{why}));
    guest.offer = {};
    return true;
  };
  Room& room = *guest.seating->room;
  // It crossed another's offer on its way, and its sender has had a new Welcome since.
  if (offer.lineage != lobby_.welcome_to(*guest.seating).lineage.number) return true;
  if (offer.offset == 0) {
    guest.offer.clear();
    if (!options_.accepts_offered_saves) return decline("this server does not take players' saves");
    if (offer.size > options_.limits.offered_save_bytes) {
      return decline("the save is over this server's limit of " +
                     std::to_string(options_.limits.offered_save_bytes) + " bytes");
    }
    const auto refusal = door_.spend_attempt(host_.endpoint_of(peer).address, now_);
    if (refusal) return decline(refusal->text);
  }
  if (offer.offset != guest.offer.size()) return true;  // the rest of one that was declined
  if (offer.size > options_.limits.offered_save_bytes) return false;
  guest.offer.insert(guest.offer.end(), offer.bytes.begin(), offer.bytes.end());
  if (guest.offer.size() < offer.size) return true;

  const auto taken = decode_save(std::exchange(guest.offer, {})).and_then([&](const Save& save) {
    return lobby_.replace_save(room, save, host_.endpoint_of(peer).address);
  });
  if (!taken) return decline(taken.error().message);
  const Seat seat = guest.seating->seat;
  const std::string who = "seat " + std::to_string(seat + 1);
  options_.log.info("room " + in_quotes(room.name()) + ": goes on from the save of " + who);
  welcome_again(room, "The game goes on from the save of " +
                          (room.player_in(seat).empty() ? who : room.player_in(seat)) + ".");
  return true;
}

void Server::refuse(PeerId peer, const Refusal& refusal) {
  ++counts_.refusals;
  ++counts_.refusals_by_reason[refusal.reason];
  options_.log.info("refused " + to_string(host_.endpoint_of(peer)) + ": " + refusal.text);
  dismiss(peer, refusal);
}

void Server::dismiss(PeerId peer, const Refusal& refusal) {
  send(peer, Channel::Control, encode_control(refusal));
  host_.close(peer);
  guests_.erase(peer);
}

}  // namespace handfast
