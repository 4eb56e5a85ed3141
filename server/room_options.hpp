#pragma once

#include <span>
#include <string_view>

#include "common/level/pack.hpp"
#include "common/net/protocol.hpp"
#include "common/sim/events.hpp"
#include "common/sim/state.hpp"

namespace handfast {

struct Edition;

// Watches every room of a server, on the server's thread, to measure or record them.
class RoomObserver {
 public:
  virtual ~RoomObserver() = default;

  virtual void on_opened(std::string_view /*room*/, const State& /*state*/) {}
  virtual void on_tick(std::string_view /*room*/, const TickInputs& /*inputs*/,
                       const State& /*state*/, std::span<const Event> /*events*/) {}
  virtual void on_closed(std::string_view /*room*/) {}

  // The world of the rooms that open or begin an epoch from here on. At first it is the server's
  // first. At a reload, on_new_epoch() follows for each room, with its state in the new world.
  virtual void on_new_world(const Edition& /*edition*/) {}
  virtual void on_new_epoch(std::string_view /*room*/, Epoch /*epoch*/, const State& /*state*/) {}
};

struct RoomOptions {
  // Only the lab changes these two, to show what the usual ones buy.
  Rules rules;
  bool relays_inputs = true;
  bool opens_every_checkpoint = false;  // for the lab to play a part of a route

  RoomObserver* observer = nullptr;  // must outlive the server
};

}  // namespace handfast
