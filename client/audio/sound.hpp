#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "client/predict/session.hpp"

namespace handfast::audio {

// From 0 to 1, as a slider shows them.
struct Volumes {
  float master = 1;
  float music = 0.8F;
  float effects = 1;
};

enum class MenuCue : std::uint8_t { Move, Choose, Back, Refuse, Chat };

// Called on the caller's thread, once for each fault.
using Warn = std::function<void(const std::string& message)>;

// All that the game plays. With no device, or a broken file, it warns and the game goes on.
class Sound {
 public:
  // `folder` holds music/ and effects/. It starts and stops SDL's audio by itself.
  Sound(const std::filesystem::path& folder, Warn warn);
  Sound(const Sound&) = delete;
  Sound& operator=(const Sound&) = delete;
  ~Sound();

  void set_volumes(Volumes volumes);
  void play(MenuCue cue);

  // Call one of these two each frame: this one after the session has advanced,
  void follow(const Session& session, std::array<bool, kSeats> listeners);
  // and this one while there is no game to hear.
  void follow_title();

 private:
  class Impl;

  std::unique_ptr<Impl> impl_;
};

}  // namespace handfast::audio
