#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "client/audio/mixer.hpp"
#include "client/audio/sound.hpp"

namespace handfast::audio {

// Finds tunes and effects by name, and hands them to a mixer. It warns of each bad one once.
class Jukebox {
 public:
  static constexpr int kLongestEffectSeconds = 10;
  // A tune that cannot be opened is tried again, since a download may bring it back.
  static constexpr int kFramesBetweenTries = 120;

  Jukebox(Mixer& mixer, std::filesystem::path folder, Warn warn);

  void play_effect(std::string_view name, Placing placing);
  // Call it every frame. The world's own tune is looked for first; an empty name is silence.
  void keep_playing(std::string_view name, const World* world);

 private:
  [[nodiscard]] Result<Tune> open_tune(const std::string& name, const World* world) const;
  [[nodiscard]] std::shared_ptr<const Clip> load_clip(std::string_view name);
  void report(const Error& error);

  Mixer& mixer_;
  std::filesystem::path folder_;
  Warn warn_;
  std::map<std::string, std::shared_ptr<const Clip>, std::less<>> clips_;
  std::string playing_;
  int frames_to_next_try_ = 0;  // 0 if there is to be none
  std::set<std::string> reported_;
};

}  // namespace handfast::audio
