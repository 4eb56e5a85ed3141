#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "common/replay/recorder.hpp"
#include "server/edition.hpp"
#include "server/log.hpp"
#include "server/room_options.hpp"

namespace handfast {

// Records each room of a server to a file of its own, from its opening to its closing.
class RoomRecorders final : public RoomObserver {
 public:
  static constexpr std::uint64_t kUsualMostMib = 4096;

  // Refuses a folder that it cannot make or write in. What fails later goes to the log. Nothing is
  // recorded while the replays there take `most_mib` or more.
  [[nodiscard]] static Result<std::unique_ptr<RoomRecorders>> create(
      const std::filesystem::path& folder, const Edition& first, const Log& log,
      std::uint64_t most_mib = kUsualMostMib);

  RoomRecorders(std::filesystem::path folder, const Edition& first, const Log& log,
                std::uint64_t most_mib);

  void on_opened(std::string_view room, const State& state) override;
  void on_tick(std::string_view room, const TickInputs& inputs, const State& state,
               std::span<const Event> events) override;
  void on_closed(std::string_view room) override;
  void on_new_world(const Edition& edition) override;
  void on_new_epoch(std::string_view room, Epoch epoch, const State& state) override;

 private:
  // Takes the last measure of the folder, and begins another if one is due.
  void watch_folder();
  [[nodiscard]] bool is_full() const { return folder_bytes_ >> 20U >= most_mib_; }
  [[nodiscard]] std::string why_full() const;

  std::filesystem::path folder_;
  std::uint64_t most_mib_;
  std::uintmax_t folder_bytes_;
  Micros measured_at_;
  std::future<std::uintmax_t> measuring_;
  replay::Stage stage_;  // of the world that it was last shown
  // By the world's name, with its manifest's hash. Making one holds up every room.
  std::map<std::string, std::pair<BlobHash, replay::Stage>> stages_;
  Log log_;
  replay::Scribe scribe_;
  std::map<std::string, replay::Recorder, std::less<>> rooms_;
};

}  // namespace handfast
