#include "client/audio/jukebox.hpp"

#include <array>
#include <utility>

namespace handfast::audio {

Jukebox::Jukebox(Mixer& mixer, std::filesystem::path folder, Warn warn)
    : mixer_{mixer}, folder_{std::move(folder)}, warn_{std::move(warn)} {}

void Jukebox::play_effect(std::string_view name, Placing placing) {
  auto found = clips_.find(name);
  if (found == clips_.end()) found = clips_.emplace(name, load_clip(name)).first;
  mixer_.play(found->second, placing);
}

void Jukebox::keep_playing(std::string_view name, const World* world) {
  for (const Error& fault : mixer_.reap()) report(fault);
  if (name == playing_ && (frames_to_next_try_ == 0 || --frames_to_next_try_ > 0)) return;
  frames_to_next_try_ = 0;
  playing_ = name;
  if (mixer_.turn_to(playing_) || playing_.empty()) return;
  if (auto tune = open_tune(playing_, world)) {
    mixer_.start(playing_, std::move(*tune));
  } else {
    report(tune.error());
    frames_to_next_try_ = kFramesBetweenTries;
  }
}

Result<Tune> Jukebox::open_tune(const std::string& name, const World* world) const {
  if (world != nullptr) {
    const auto file = world->tune_files().find(name);
    if (file != world->tune_files().end()) return Tune::open(file->second);
    if (const auto bytes = world->find_media(name)) {
      return Tune::open("a tune of '" + world->name() + "'", *bytes, bytes);
    }
  }
  // World::assemble lets no name through that could lead out of the folder.
  return Tune::open(folder_ / "music" / (name + ".ogg"));
}

std::shared_ptr<const Clip> Jukebox::load_clip(std::string_view name) {
  auto clip = std::make_shared<Clip>();
  auto tune = Tune::open(folder_ / "effects" / (std::string{name} + ".ogg"));
  if (!tune) {
    report(tune.error());
    return clip;
  }
  tune->play_once();
  std::array<Stereo, 1024> block;
  std::size_t count = block.size();
  while (count == block.size() && clip->size() < std::size_t{kLongestEffectSeconds} * kSampleRate) {
    count = tune->read(block);
    for (std::size_t i = 0; i < count; ++i) clip->push_back((block[i].left + block[i].right) / 2);
  }
  if (const auto& fault = tune->fault()) report(*fault);
  return clip;
}

void Jukebox::report(const Error& error) {
  if (reported_.insert(error.message).second) warn_(error.message);
}

}  // namespace handfast::audio
