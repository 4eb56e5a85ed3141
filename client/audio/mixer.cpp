#include "client/audio/mixer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace handfast::audio {
namespace {

constexpr float kQuarterTurn = std::numbers::pi_v<float> / 2;

// Leaves what is below the knee alone, and bends the rest so that it never clips.
float limited(float sample) {
  constexpr float kKnee = 0.8F;
  const float over = std::abs(sample) - kKnee;
  if (over <= 0) return sample;
  return std::copysign(kKnee + (1 - kKnee) * over / (over + 1 - kKnee), sample);
}

}  // namespace

void Mixer::set_gains(float music, float effects) {
  music_goal_ = music;
  effects_gain_ = effects;
}

void Mixer::play(std::shared_ptr<const Clip> clip, Placing placing) {
  const std::scoped_lock lock{voices_mutex_};
  if (voices_.size() == kMostVoices) voices_.erase(voices_.begin());
  const float angle = (std::clamp(placing.pan, -1.F, 1.F) + 1) / 2 * kQuarterTurn;
  const float gain = placing.gain * effects_gain_;
  voices_.push_back(
      {std::move(clip), {gain * std::cos(angle), gain * std::sin(angle)}, placing.pitch});
}

bool Mixer::turn_to(const std::string& name) {
  const std::scoped_lock lock{decks_mutex_};
  for (Deck& deck : decks_) deck.is_wanted = deck.name == name && !deck.has_ended;
  return std::ranges::any_of(decks_, &Deck::is_wanted);
}

void Mixer::start(const std::string& name, Tune tune) {
  const std::scoped_lock lock{decks_mutex_};
  if (decks_.size() == kMostTunes) decks_.erase(std::ranges::min_element(decks_, {}, &Deck::level));
  const bool is_silent = std::ranges::all_of(decks_, &Deck::is_done);
  decks_.push_back({name, std::move(tune), is_silent ? kFadeFrames : 0});
}

void Mixer::render(std::span<Stereo> out) {
  std::ranges::fill(out, Stereo{});
  {
    const std::scoped_lock lock{decks_mutex_};
    for (Deck& deck : decks_) add(deck, out);
  }
  apply_music_gain(out);
  const std::scoped_lock lock{voices_mutex_};
  for (Voice& voice : voices_) add(voice, out);
  std::erase_if(voices_, [](const Voice& voice) {
    return voice.position >= static_cast<double>(voice.clip->size());
  });
  for (Stereo& frame : out) frame = {limited(frame.left), limited(frame.right)};
}

std::vector<Error> Mixer::reap() {
  std::vector<Error> faults;
  const std::unique_lock lock{decks_mutex_, std::try_to_lock};
  if (!lock) return faults;
  for (const Deck& deck : decks_) {
    if (const auto& fault = deck.tune.fault(); fault && deck.is_done()) faults.push_back(*fault);
  }
  std::erase_if(decks_, [](const Deck& deck) { return deck.is_done(); });
  return faults;
}

void Mixer::add(Deck& deck, std::span<Stereo> out) {
  std::array<Stereo, 512> block;
  while (!out.empty() && !deck.is_done()) {
    const std::size_t wanted = std::min(block.size(), out.size());
    const std::size_t count = deck.tune.read({block.data(), wanted});
    for (std::size_t i = 0; i < count; ++i) {
      deck.level = std::clamp(deck.level + (deck.is_wanted ? 1 : -1), 0, kFadeFrames);
      // Equal power, so that a cross-fade does not dip in the middle.
      const float gain = std::sin(kQuarterTurn * static_cast<float>(deck.level) / kFadeFrames);
      out[i].left += gain * block[i].left;
      out[i].right += gain * block[i].right;
    }
    deck.has_ended = count < wanted;
    out = out.subspan(count);
  }
}

void Mixer::add(Voice& voice, std::span<Stereo> out) {
  const Clip& clip = *voice.clip;
  for (Stereo& frame : out) {
    const auto index = static_cast<std::size_t>(voice.position);
    if (index >= clip.size()) return;
    const float next = index + 1 < clip.size() ? clip[index + 1] : 0;
    const auto part = static_cast<float>(voice.position - static_cast<double>(index));
    const float sample = std::lerp(clip[index], next, part);
    frame.left += voice.gain.left * sample;
    frame.right += voice.gain.right * sample;
    voice.position += voice.pitch;
  }
}

// It glides to a new setting, which would click if it jumped.
void Mixer::apply_music_gain(std::span<Stereo> out) {
  constexpr float kStep = 10.F / kSampleRate;
  const float goal = music_goal_;
  float gain = music_gain_.value_or(goal);
  for (Stereo& frame : out) {
    gain += std::clamp(goal - gain, -kStep, kStep);
    frame = {gain * frame.left, gain * frame.right};
  }
  music_gain_ = gain;
}

}  // namespace handfast::audio
