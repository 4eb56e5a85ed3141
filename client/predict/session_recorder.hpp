#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "client/predict/session_observer.hpp"
#include "common/replay/recorder.hpp"

namespace handfast {

// Records the confirmed states of the sessions that it observes, one after another, in one file.
class SessionRecorder final : public SessionObserver {
 public:
  // Null if there is no path. Refuses one that is taken or cannot be written; what fails later goes
  // to `complain`.
  [[nodiscard]] static Result<std::unique_ptr<SessionRecorder>> create_if_asked(
      const std::optional<std::filesystem::path>& path, replay::Complain complain);

  SessionRecorder(os::GrowingFile file, replay::Complain complain);
  // If nothing was played, it leaves no file to stand in the way of another try.
  ~SessionRecorder() override;

  void on_joined(const Pack& pack, const World& world, Epoch epoch) override;
  void on_confirmed(const State& state, std::span<const TickInputs> inputs,
                    std::span<const Event> events) override;

 private:
  struct Rerun {
    State state;
    Events events;
  };

  // Snapshots come several ticks apart. False if the ticks between cannot be known for sure.
  bool record_ticks_up_to(const State& state, std::span<const TickInputs> inputs);

  os::GrowingFile file_;
  replay::Scribe scribe_;
  replay::Recorder recorder_;
  std::optional<World> world_;
  std::optional<State> last_;
  std::vector<Rerun> reruns_;
  bool has_recorded_ = false;
};

}  // namespace handfast
