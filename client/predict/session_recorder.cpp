#include "client/predict/session_recorder.hpp"

#include <utility>

#include "common/sim/step.hpp"

namespace handfast {

Result<std::unique_ptr<SessionRecorder>> SessionRecorder::create_if_asked(
    const std::optional<std::filesystem::path>& path, replay::Complain complain) {
  if (!path) return nullptr;
  auto file = os::GrowingFile::create(*path);
  if (!file) return fail(file.error());
  return std::make_unique<SessionRecorder>(std::move(*file), std::move(complain));
}

SessionRecorder::SessionRecorder(os::GrowingFile file, replay::Complain complain)
    : file_{std::move(file)}, scribe_{std::move(complain)}, recorder_{scribe_, file_} {}

SessionRecorder::~SessionRecorder() {
  if (!has_recorded_) file_.remove_if_empty();
}

void SessionRecorder::on_joined(const Pack& pack, const World& world, Epoch epoch) {
  recorder_.set_stage(replay::stage_of(pack), epoch);
  world_ = world;
  last_.reset();
}

void SessionRecorder::on_confirmed(const State& state, std::span<const TickInputs> inputs,
                                   std::span<const Event> events) {
  if (inputs.size() == 1) {
    recorder_.add(state, inputs.front(), events);
  } else if (!record_ticks_up_to(state, inputs)) {
    recorder_.add(state);
  }
  last_ = state;
  has_recorded_ = true;
}

bool SessionRecorder::record_ticks_up_to(const State& state, std::span<const TickInputs> inputs) {
  if (!last_ || inputs.empty() || last_->tick + inputs.size() != state.tick) return false;
  reruns_.resize(inputs.size());
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    Rerun& rerun = reruns_[index];
    rerun.state = index == 0 ? *last_ : reruns_[index - 1].state;
    rerun.events.clear();
    step(*world_, rerun.state, inputs[index], rerun.events);
  }
  if (hash_of(reruns_.back().state) != hash_of(state)) return false;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    recorder_.add(reruns_[index].state, inputs[index], reruns_[index].events);
  }
  return true;
}

}  // namespace handfast
