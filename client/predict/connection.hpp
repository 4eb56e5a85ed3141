#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "common/net/control.hpp"
#include "common/net/handshake.hpp"
#include "common/net/host.hpp"
#include "common/net/input_codec.hpp"
#include "common/net/snapshot.hpp"

namespace handfast {

// One socket's sealed link to a server, as messages.
class Connection {
 public:
  struct Sealed {
    Key identity;
  };
  struct OtherVersion {
    std::uint16_t version;
  };
  struct Malformed {};
  struct Closed {};
  using News =
      std::variant<Sealed, OtherVersion, Malformed, Closed, Control, Snapshot, RelayMessage>;

  explicit Connection(Host host) : host_{std::move(host)} {}

  // Shakes hands by itself. Send nothing before Sealed has come.
  [[nodiscard]] std::vector<News> receive(Micros now);
  void send(const Control& control) { send(Channel::Control, encode_control(control)); }
  void send(const InputMessage& inputs) { send(Channel::Inputs, encode_inputs(inputs)); }
  void send_for_partner(const InputMessage& inputs) {
    send(kStandInChannel, encode_inputs(inputs));
  }
  // Needs Sealed.
  [[nodiscard]] KeyProof prove(const Key& seed) const { return prove_key(seed, reply_); }
  [[nodiscard]] bool has_delivered() const;
  void flush() { host_.flush(); }
  // Frees the seat, without waiting for an answer.
  void leave();

  [[nodiscard]] double loss() const { return link_ ? link_->loss(Channel::Snapshots) : 0; }
  [[nodiscard]] const Traffic& traffic() const { return host_.traffic(); }

 private:
  void send(Channel channel, ByteView message);
  News finish_handshake(ByteView reply);
  std::optional<News> read(Channel channel, ByteView packet);

  Host host_;
  ClientHandshake handshake_;
  std::optional<SealedLink> link_;
  Bytes reply_;
  Bytes buffer_;
};

}  // namespace handfast
