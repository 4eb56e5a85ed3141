#include "tests/fuzz/theatre.hpp"

#include <utility>

#include "common/net/input_codec.hpp"
#include "common/net/snapshot.hpp"
#include "common/sim/facts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/worlds.hpp"

namespace handfast::fuzz {
namespace {

std::unique_ptr<Server> open_server(ServerOptions options, Micros now) {
  options.bind = "127.0.0.1";
  options.max_rooms = 2;
  return must(Server::open(small_world(), std::move(options), now));
}

}  // namespace

Theatre::Theatre(ServerOptions options)
    : owned_{open_server(std::move(options), now_)}, server_{*owned_} {}

Puppet& Theatre::puppet(std::size_t who, bool shakes_hands) {
  constexpr int kRoundTrips = 4;
  std::optional<Puppet>& puppet = puppets_[who];
  if (puppet && puppet->is_connected()) return *puppet;
  network_.enter(who + 1 == kPuppets ? elsewhere_ : FakeNetwork::kServerMachine);
  puppet = Puppet::client_of(server_.host().endpoint(), shakes_hands);
  for (int trip = 0; trip < kRoundTrips && !puppet->is_sealed(); ++trip) pass(0);
  return *puppet;
}

void Theatre::pass(Micros time) {
  network_.advance(now_ += time);
  server_.advance(now_);
  // So that an input does the same however quick the disk is.
  if (server_.is_reading_saves()) must(server_.flush_saves());
  listen();
}

void Theatre::listen() {
  network_.advance(now_);
  for (std::size_t who = 0; who < kPuppets; ++who) {
    if (!puppets_[who]) continue;
    puppets_[who]->advance(now_, [&](Channel channel, const Bytes& message) {
      if (channel == Channel::Control) {
        const auto control = decode_control(message);
        require(control.has_value(), "a server's control message decodes");
        if (const auto* welcome = std::get_if<Welcome>(&*control)) welcomes_[who] = *welcome;
      } else if (channel == Channel::Inputs) {
        require(decode_relay(message).has_value(), "a server's relay decodes");
      } else {
        require(decode_snapshot(message).has_value(), "a server's snapshot decodes");
      }
    });
  }
}

void Theatre::check_rooms() const {
  for (const RoomListing& listed : server_.list()) {
    const Room* room = server_.lobby().find_room(listed.name);
    if (room != nullptr)
      must(state_from(room->world(), room->state().tick, facts_of(room->state())));
  }
}

}  // namespace handfast::fuzz
