#include "tests/fuzz/puppet.hpp"

#include <utility>

#include "common/net/input_codec.hpp"
#include "common/net/snapshot.hpp"
#include "common/net/wire.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"

namespace handfast::fuzz {

Cue Cue::from(ByteView part) {
  constexpr std::size_t kHeadBytes = 4;
  WireReader in{part};
  const auto byte = [&] { return in.number<std::uint8_t>(); };
  return {byte(), byte(), byte(), byte(),
          Bytes{} + part.subspan(std::min(part.size(), kHeadBytes))};
}

Bytes Cue::part() const { return Bytes{verb, who, channel, count} + payload; }

void Cue::wait(const std::function<void(Micros)>& pass) const {
  constexpr int kMostTicks = 8;
  constexpr int kFirstSilence = 200;
  if (count >= kFirstSilence)
    return pass(Micros{count - kFirstSilence + 1} * 12 * kMicrosPerSecond);
  for (int tick = 0; tick <= count % kMostTicks; ++tick)
    pass(kMicrosPerSecond / kTicksPerSecond + 1);
}

void check_codecs(const Bytes& message) {
  if (const auto control = decode_control(message)) {
    require(decode_control(encode_control(*control)) == control, "a control message reads back");
  }
  if (const auto inputs = decode_inputs(message)) {
    require(decode_inputs(encode_inputs(*inputs)) == inputs, "inputs read back");
  }
  if (const auto relay = decode_relay(message)) {
    require(decode_relay(encode_relay(*relay)) == relay, "a relay reads back");
  }
  if (const auto snapshot = decode_snapshot(message)) {
    require(decode_snapshot(encode_snapshot(*snapshot)) == snapshot, "a snapshot reads back");
  }
}

Puppet::Puppet(Host host, bool is_client, bool shakes_hands)
    : host_{std::move(host)}, is_client_{is_client}, shakes_hands_{shakes_hands} {}

Puppet Puppet::client_of(Endpoint server, bool shakes_hands) {
  return {must(Host::connect(server)), true, shakes_hands};
}

Puppet Puppet::server(bool shakes_hands) {
  constexpr std::size_t kPeers = 4;
  return {must(Host::listen({kLoopback, kDefaultPort}, kPeers, kPeers)), false, shakes_hands};
}

void Puppet::advance(Micros now, const Listener& listener) {
  host_.receive(now, [&](const HostEvent& event) {
    if (event.kind == HostEvent::Kind::Connected) {
      if (peer_ && peer_ != event.peer) host_.drop(*peer_);
      peer_ = event.peer;
      link_.reset();
      if (is_client_ && shakes_hands_) send_plain(Channel::Control, handshake_.emplace().hello());
    } else if (event.kind == HostEvent::Kind::Disconnected) {
      peer_.reset();
      link_.reset();
    } else if (!link_) {
      if (shakes_hands_) shake_hands(event.packet);
    } else {
      Bytes message;
      const Opened opened = link_->open(event.channel, event.packet, message);
      require(opened != Opened::Forged, "what is sent to a puppet is sealed");
      if (opened == Opened::Fresh) listener(event.channel, message);
    }
  });
  host_.flush();
}

void Puppet::shake_hands(ByteView packet) {
  if (is_client_) {
    const auto outcome = handshake_->finish(packet);
    require(outcome.has_value(), "a server answers a hello");
    link_ = outcome->link;
    reply_ = Bytes{} + packet;
    return;
  }
  static const ServerIdentity identity{Key{1}};
  const auto answer = identity.answer(packet);
  require(answer.has_value(), "a client begins with a hello");
  link_ = answer->link;
  send_plain(Channel::Control, answer->reply);
}

void Puppet::send(Channel channel, ByteView message) {
  if (!link_) return;
  Bytes packet;
  link_->seal(channel, message, packet);
  send_plain(channel, packet);
}

void Puppet::send_plain(Channel channel, ByteView packet) {
  if (!peer_) return;
  host_.send(*peer_, channel, packet);
  host_.flush();
}

void Puppet::hang_up() {
  if (peer_) host_.close(*peer_);
  host_.flush();
}

}  // namespace handfast::fuzz
