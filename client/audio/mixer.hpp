#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/audio/tune.hpp"

namespace handfast::audio {

// A whole effect, in mono.
using Clip = std::vector<float>;

struct Placing {
  float gain = 1;
  float pan = 0;  // from -1, the left, to 1
  float pitch = 1;
};

// Adds up music and effects. One thread may render while another says what to play.
class Mixer {
 public:
  static constexpr std::size_t kMostVoices = 32;  // one more replaces the oldest
  static constexpr std::size_t kMostTunes = 3;    // one more replaces the quietest
  static constexpr int kFadeFrames = 2 * kSampleRate;

  void set_gains(float music, float effects);
  void play(std::shared_ptr<const Clip> clip, Placing placing);

  // Fades every other tune out. Returns whether one of this name was still playing, and comes back.
  bool turn_to(const std::string& name);
  // It fades in, unless there is nothing to fade from.
  void start(const std::string& name, Tune tune);

  void render(std::span<Stereo> out);
  // Closes the tunes that have ended or faded out, off the thread that renders.
  [[nodiscard]] std::vector<Error> reap();

 private:
  struct Deck {
    std::string name;
    Tune tune;
    int level = 0;  // from 0 to kFadeFrames
    bool is_wanted = true;
    bool has_ended = false;

    [[nodiscard]] bool is_done() const { return has_ended || (level == 0 && !is_wanted); }
  };

  struct Voice {
    std::shared_ptr<const Clip> clip;
    Stereo gain;
    double pitch = 1;
    double position = 0;
  };

  static void add(Deck& deck, std::span<Stereo> out);
  static void add(Voice& voice, std::span<Stereo> out);
  void apply_music_gain(std::span<Stereo> out);

  // It is held while tunes are read, so only a change of tune may wait for it: a disk can be slow.
  std::mutex decks_mutex_;
  std::vector<Deck> decks_;
  std::mutex voices_mutex_;
  std::vector<Voice> voices_;
  std::atomic<float> music_goal_ = 1;
  std::optional<float> music_gain_;
  std::atomic<float> effects_gain_ = 1;
};

}  // namespace handfast::audio
