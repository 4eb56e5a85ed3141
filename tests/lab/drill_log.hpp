#pragma once

#include <array>
#include <optional>
#include <vector>

#include "client/predict/session_observer.hpp"
#include "server/room_options.hpp"

// What the server did and what each client showed during a drill, for the figures to compare.

namespace handfast {

struct Sample {
  Tick tick = kNever;
  std::array<Body, kSeats> bodies;
  bool is_paired = false;  // linked or reaching
  std::uint32_t reaches = 0;
  std::uint32_t clasps = 0;
  std::array<std::uint32_t, kSeats> thrown{};  // how often each has been

  static Sample of(const State& state) {
    const auto& [first, second] = state.runners;
    return {state.tick,
            {first.body, second.body},
            state.link.grip != Grip::None,
            state.count(EventKind::Reached),
            state.count(EventKind::Clasped),
            {second.count(EventKind::Threw), first.count(EventKind::Threw)}};
  }
};

struct ServerLog final : RoomObserver {
  std::vector<Sample> ticks{Sample{}};  // by tick

  void on_opened(std::string_view /*room*/, const State& state) override {
    ticks.push_back(Sample::of(state));
  }
  void on_tick(std::string_view /*room*/, const TickInputs& /*inputs*/, const State& state,
               std::span<const Event> /*events*/) override {
    ticks.push_back(Sample::of(state));
  }
};

struct ClientLog final : SessionObserver {
  std::vector<Sample> first_predictions;
  std::vector<Sample> sightings;  // every newest state in turn, whether predicted or corrected

  void on_predicted(const State& state, const TickInputs& /*inputs*/) override {
    first_predictions.push_back(Sample::of(state));
    on_shown(state);
  }
  void on_shown(const State& state) override { sightings.push_back(Sample::of(state)); }
};

struct DrillLog {
  ServerLog server;
  std::array<ClientLog, kSeats> clients;
};

}  // namespace handfast
