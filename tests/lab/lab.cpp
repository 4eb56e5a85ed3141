#include "tests/lab/lab.hpp"

#include <cmath>
#include <utility>

namespace handfast {
namespace {

// A real server reads its socket up to this often. Each machine has its frames on another step.
constexpr std::int64_t kStepsPerTick = 4;
constexpr std::int64_t kStepsPerSecond = kStepsPerTick * kTicksPerSecond;

}  // namespace

Result<> Lab::start_server(std::shared_ptr<const World> world, ServerOptions options) {
  network_.enter(FakeNetwork::kServerMachine);
  auto server = Server::open(std::move(world), std::move(options), now());
  if (!server) return fail(server.error());
  server_ = std::move(*server);
  return {};
}

Micros Lab::now() const { return began_at_ + steps_ * kMicrosPerSecond / kStepsPerSecond; }

void Lab::run_for(double seconds) {
  run_until([] { return false; }, seconds);
}

bool Lab::run_until(const std::function<bool()>& condition, double seconds) {
  for (auto left = std::llround(seconds * kStepsPerSecond); !condition(); --left) {
    if (left <= 0) return false;
    step();
  }
  return true;
}

void Lab::step() {
  ++steps_;
  network_.advance(now());
  if (server_) server_->advance(now());
  // A real disk would take any number of fake seconds.
  if (server_ && server_->is_reading_saves()) server_->flush_saves();
  for (const auto& [machine, frame] : frames_) {
    if (!frame || (steps_ + static_cast<std::int64_t>(machine)) % kStepsPerTick != 0) continue;
    network_.enter(machine);
    frame(now());
  }
}

}  // namespace handfast
