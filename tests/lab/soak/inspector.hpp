#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "server/room_options.hpp"
#include "tests/kit/invariants.hpp"
#include "tests/lab/soak/tally.hpp"

namespace handfast {

// Checks every tick of a server's only room, and counts what the room has been through.
class Inspector final : public RoomObserver {
 public:
  Inspector(std::shared_ptr<const World> world, Tally& tally);

  // Call it just before the server reloads.
  void expect_world(std::shared_ptr<const World> world) { coming_ = std::move(world); }

  void on_opened(std::string_view room, const State& state) override;
  void on_tick(std::string_view room, const TickInputs& inputs, const State& state,
               std::span<const Event> events) override;
  void on_new_epoch(std::string_view room, Epoch epoch, const State& state) override;

 private:
  void judge(const Violation& violation);
  void count_wraps(const State& state);
  void follow_globals_into(const World& world, const State& state);

  Tally& tally_;
  std::uint64_t& ticks_;
  std::shared_ptr<const World> world_;
  std::shared_ptr<const World> coming_;
  State before_;
  Tick faulted_at_ = kNever;
  std::set<std::string> streets_;
  std::set<std::string> moved_;
};

}  // namespace handfast
