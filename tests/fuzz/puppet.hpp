#pragma once

#include <functional>
#include <optional>

#include "common/net/control.hpp"
#include "common/net/handshake.hpp"
#include "common/net/host.hpp"

namespace handfast::fuzz {

// A part of an input that is a step of a conversation. Its head is a word long, so that what
// follows keeps the alignment that mutate() assumes.
struct Cue {
  std::uint8_t verb = 0;
  std::uint8_t who = 0;
  std::uint8_t channel = 0;
  std::uint8_t count = 0;
  Bytes payload;

  // The bytes that a short part lacks are 0.
  static Cue from(ByteView part);
  [[nodiscard]] Bytes part() const;
  [[nodiscard]] Channel on() const { return static_cast<Channel>(channel % kChannelCount); }
  // So many ticks, or else a silence long enough for a timeout.
  void wait(const std::function<void(Micros)>& pass) const;
};

// Whatever decodes must encode to something that decodes the same.
void check_codecs(const Bytes& message);

// The far end of a connection, which holds the keys but sends whatever it is told to. All that it
// hears must be well formed. It needs a FakeNetwork.
class Puppet {
 public:
  using Listener = std::function<void(Channel channel, const Bytes& message)>;

  // Unless `shakes_hands`, the handshake is left to send_plain().
  static Puppet client_of(Endpoint server, bool shakes_hands);
  static Puppet server(bool shakes_hands);

  void advance(Micros now, const Listener& listener);
  // Each does nothing if there is no connection to do it on.
  void send(Channel channel, ByteView message);
  void send(const Control& control) { send(Channel::Control, encode_control(control)); }
  void send_plain(Channel channel, ByteView packet);
  void hang_up();

  [[nodiscard]] bool is_connected() const { return peer_.has_value(); }
  [[nodiscard]] bool is_sealed() const { return link_.has_value(); }
  [[nodiscard]] Endpoint endpoint() const { return host_.endpoint(); }
  // The server's half of the handshake.
  [[nodiscard]] const Bytes& reply() const { return reply_; }

 private:
  Puppet(Host host, bool is_client, bool shakes_hands);

  void shake_hands(ByteView packet);

  Host host_;
  bool is_client_;
  bool shakes_hands_;
  std::optional<ClientHandshake> handshake_;
  std::optional<PeerId> peer_;
  std::optional<SealedLink> link_;
  Bytes reply_;
};

}  // namespace handfast::fuzz
