#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "common/level/world.hpp"
#include "common/net/control.hpp"
#include "common/net/host.hpp"
#include "server/input_timeline.hpp"
#include "server/room_options.hpp"
#include "server/snapshot_feed.hpp"

namespace handfast {

using SendMessage = std::function<void(PeerId peer, Channel channel, ByteView message)>;

// One game of two seats. It owns no clock and no socket, never waits and never rewinds.
// A beat only settles a tick's inputs. Ticks are simulated when their state is wanted, as a rule
// for a snapshot, since several in a row cost much less than each from a cold cache.
class Room {
 public:
  Room(std::string name, std::shared_ptr<const World> world, State first_state,
       const RoomOptions& options);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] const State& state() const;
  // For a glance at every room: it simulates nothing, and is as old as the last snapshot at most.
  [[nodiscard]] const State& recent_state() const { return state_; }
  [[nodiscard]] Epoch epoch() const { return epoch_; }
  [[nodiscard]] std::optional<PeerId> peer_in(Seat seat) const;
  [[nodiscard]] const std::string& player_in(Seat seat) const { return info_.seats[seat].name; }
  [[nodiscard]] bool has_players() const;

  // A seat is played, held for someone who is away, or free.
  void attach(Seat seat, PeerId peer, std::string player);
  void hold(Seat seat);
  void vacate(Seat seat);

  void set_save_trouble(std::string trouble);
  // Begins a new epoch. Players are sent no more snapshots until they have the world.
  void reload(std::shared_ptr<const World> world, State state);
  // The same, from a state whose ticks and presses do not go on from those before.
  void restart(State state);

  void receive(Seat seat, const InputMessage& message, Micros now);
  // From the player in `seat`, for the other one. It counts only while nobody is connected to that.
  void receive_for_partner(Seat seat, const InputMessage& message);
  // Call it 60 times a second. It is a tick each time, unless a player has slowed the game.
  void beat(Micros due_at);
  // Call it after each batch of receive() and beat().
  void send_due(const SendMessage& send);
  // At least 1. Unless an input comes, the beats before that one may be put off until then.
  [[nodiscard]] Ticks beats_until_it_sends() const;

  // Rooms take turns, so each finds its memory out of the cache. This begins to fetch it.
  void prefetch() const;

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
    std::unique_ptr<RoomInfo> told;
  };

  struct Slot {
    bool is_taken = false;
    InputTimeline timeline;
    std::optional<Viewer> viewer;
  };

  [[nodiscard]] bool is_current(const InputMessage& message, const Slot& slot) const;
  [[nodiscard]] Presence presence_in(const Slot& slot, Tick tick) const;
  const TickInputs& settle_tick();
  void catch_up() const;
  [[nodiscard]] std::shared_ptr<const Keyframe> take_keyframe();
  void tell_info(Viewer& viewer, const SendMessage& send) const;
  void relay(Viewer& viewer, const InputTimeline& partner, const SendMessage& send) const;
  void send_snapshot(Slot& slot, std::shared_ptr<const Keyframe> frame, const SendMessage& send);

  // In the order that prefetch() needs: what every beat reads, then what a snapshot does.
  bool has_news_ = false;  // since send_due()
  bool is_info_new_ = false;
  Epoch epoch_ = 0;
  int quarters_to_wait_ = 0;  // from the next beat until the next tick is due
  Tick tick_;                 // the last whose inputs are settled
  Tick snapshot_at_;
  Micros ticked_at_ = 0;
  RoomOptions options_;
  std::array<Slot, kSeats> seats_;

  std::shared_ptr<const World> world_;
  mutable State state_;
  mutable Events events_;

  std::string name_;
  RoomInfo info_;
  FactLister lister_;
  // Each is used again if the feeds have let it go by its next turn, as on all but slow links.
  std::array<std::shared_ptr<Keyframe>, 6> keyframes_;
  std::array<TickInputs, kMaxConfirmedTicks> applied_;  // by tick, wrapping round
};

}  // namespace handfast
