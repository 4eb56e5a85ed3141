#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/level/world.hpp"
#include "common/net/host.hpp"
#include "server/input_timeline.hpp"
#include "server/room_options.hpp"
#include "server/snapshot_feed.hpp"

namespace handfast {

using SendMessage = std::function<void(PeerId peer, Channel channel, ByteView message)>;

// One game of two seats. It owns no clock and no socket, never waits and never rewinds.
class Room {
 public:
  Room(std::string name, std::shared_ptr<const World> world, EntityId checkpoint,
       const RoomOptions& options);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] Epoch epoch() const { return epoch_; }
  [[nodiscard]] std::optional<PeerId> peer_in(Seat seat) const;
  [[nodiscard]] bool has_players() const;

  // A seat is played, held for someone who is away, or free.
  void attach(Seat seat, PeerId peer);
  void hold(Seat seat);
  void vacate(Seat seat);

  void receive(Seat seat, const InputMessage& message, Micros now);
  void tick(Micros due_at);
  // Call it after each batch of receive() and tick().
  void send_due(const SendMessage& send);

 private:
  struct Echo {
    std::uint16_t stamp = 0;
    Micros arrived_at = 0;
  };

  struct Viewer {
    PeerId peer = 0;
    std::optional<Echo> echo;  // its first input message says that it has the world
    SnapshotFeed feed;
    std::uint32_t relayed_revision = 0;
    Tick relayed_at = kNever;
    Ticks repeats_left = 0;
  };

  struct Slot {
    bool is_taken = false;
    InputTimeline timeline;
    std::optional<Viewer> viewer;
  };

  void relay(Viewer& viewer, const InputTimeline& partner, const SendMessage& send) const;
  void send_snapshot(Slot& slot, std::shared_ptr<const Keyframe> frame, const SendMessage& send);

  std::string name_;
  std::shared_ptr<const World> world_;
  RoomOptions options_;
  Epoch epoch_ = 0;
  State state_;
  Events events_;
  std::array<Slot, kSeats> seats_;
  std::array<TickInputs, kMaxConfirmedTicks> applied_;  // by tick, wrapping round
  Micros ticked_at_ = 0;
  Tick snapshot_at_;
};

}  // namespace handfast
