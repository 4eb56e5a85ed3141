#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "common/replay/recorder.hpp"
#include "server/edition.hpp"
#include "server/log.hpp"
#include "server/room_options.hpp"

namespace handfast {

// Records each room of a server to a file of its own, from its opening to its closing.
class RoomRecorders final : public RoomObserver {
 public:
  // Refuses a folder that it cannot make or write in. What fails later goes to the log.
  [[nodiscard]] static Result<std::unique_ptr<RoomRecorders>> create(
      const std::filesystem::path& folder, const World& world, const Log& log);

  RoomRecorders(std::filesystem::path folder, const World& world, const Log& log);

  void on_opened(std::string_view room, const State& state) override;
  void on_tick(std::string_view room, const TickInputs& inputs, const State& state,
               std::span<const Event> events) override;
  void on_closed(std::string_view room) override;
  void on_new_world(const Edition& edition) override;
  void on_new_epoch(std::string_view room, Epoch epoch, const State& state) override;

 private:
  std::filesystem::path folder_;
  replay::Stage stage_;
  Log log_;
  replay::Scribe scribe_;
  std::map<std::string, replay::Recorder, std::less<>> rooms_;
};

}  // namespace handfast
