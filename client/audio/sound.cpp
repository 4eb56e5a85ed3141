#include "client/audio/sound.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "client/audio/ear.hpp"
#include "client/audio/jukebox.hpp"
#include "client/audio/speaker.hpp"
#include "common/level/districts.hpp"

namespace handfast::audio {
namespace {

constexpr std::string_view kTitleMusic = "dream";
constexpr std::string_view kUsualMusic = "lamplight";  // where a world has no district

// Squared, so that a slider's halfway sounds about half as loud.
float gain_of(float volume) {
  const float level = std::clamp(volume, 0.F, 1.F);
  return level * level;
}

}  // namespace

class Sound::Impl {
 public:
  Impl(const std::filesystem::path& folder, Warn warn)
      : warn_{std::move(warn)}, jukebox_{mixer_, folder, warn_} {
    open_speaker();
  }

  void set_volumes(Volumes volumes) {
    const float master = gain_of(volumes.master);
    mixer_.set_gains(master * gain_of(volumes.music), master * gain_of(volumes.effects));
  }

  void play(const Cue& cue) {
    if (speaker_) jukebox_.play_effect(cue.effect, cue.placing);
  }

  void keep_playing(std::string_view music, const World* world) {
    if (speaker_ && speaker_->is_lost()) open_speaker();
    if (speaker_) jukebox_.keep_playing(music, world);
  }

  void follow(const Session& session, std::array<bool, kSeats> listeners) {
    const auto world = session.world();
    if (!world) return keep_playing(kTitleMusic, nullptr);
    const State& state = session.current();
    for (const Cue& cue : ear_.listen(*world, state, session.fresh_events(), listeners)) play(cue);
    const Object* district = district_at(*world, state.runners[listeners[0] ? 0 : 1].body.place());
    keep_playing(district != nullptr ? district->text(Property::Music) : kUsualMusic, world.get());
  }

 private:
  void open_speaker() {
    speaker_.reset();
    if (auto opened = Speaker::open(mixer_)) {
      speaker_ = std::move(*opened);
    } else {
      warn_(opened.error().message);
    }
  }

  Warn warn_;
  Mixer mixer_;
  Jukebox jukebox_;
  Ear ear_;
  std::unique_ptr<Speaker> speaker_;  // last, so that it stops before the mixer goes
};

Sound::Sound(const std::filesystem::path& folder, Warn warn)
    : impl_{std::make_unique<Impl>(folder, std::move(warn))} {
  set_volumes({});
}

Sound::~Sound() = default;

void Sound::set_volumes(Volumes volumes) { impl_->set_volumes(volumes); }

void Sound::play(MenuCue cue) {
  constexpr std::array<std::string_view, 5> kEffects{"menu_move", "menu_choose", "menu_back",
                                                     "menu_refuse", "chat"};
  impl_->play({kEffects[static_cast<std::size_t>(cue)]});
}

void Sound::follow(const Session& session, std::array<bool, kSeats> listeners) {
  impl_->follow(session, listeners);
}

void Sound::follow_title() { impl_->keep_playing(kTitleMusic, nullptr); }

}  // namespace handfast::audio
