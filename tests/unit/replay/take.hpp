#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "client/bot/pilot.hpp"
#include "common/replay/replay.hpp"
#include "common/sim/step.hpp"
#include "tests/kit/scene_world.hpp"

namespace handfast::test {

inline std::shared_ptr<const World> small_world(int margin = 0) {
  const Picture picture{"................", "................", "................",
                        "................", "..1.2....C......", "################"};
  return std::make_shared<const World>(world_from({.picture = picture, .margin = margin}).value());
}

// Two wanderers' play, as it really happened.
struct Take {
  std::shared_ptr<const World> world;
  std::vector<State> states;
  std::vector<replay::Frame> frames;

  explicit Take(std::size_t length, std::shared_ptr<const World> stage = small_world())
      : world{std::move(stage)} {
    const std::array pilots{make_wanderer(1), make_wanderer(2)};
    State state = initial_state(*world, world->start());
    states.push_back(state);
    frames.push_back({state.tick, facts_of(state)});
    for (TickInputs inputs; frames.size() < length;) {
      for (Seat seat = 0; seat < kSeats; ++seat) {
        const Intent intent = pilots[seat]->decide(*world, state, seat);
        inputs.seats[seat] = next_input(inputs.seats[seat], intent);
      }
      Events events;
      step(*world, state, inputs, events);
      states.push_back(state);
      frames.push_back({state.tick, facts_of(state), inputs, events});
    }
  }
};

inline std::vector<replay::Frame> frames_in(const replay::Replay& replay) {
  std::vector<replay::Frame> all;
  for (const replay::Replay::Chapter& chapter : replay.chapters()) {
    const auto frames = replay::read_chapter(chapter.record);
    if (!frames) ADD_FAILURE() << frames.error().message;
    if (frames) all.insert(all.end(), frames->begin(), frames->end());
  }
  return all;
}

inline std::vector<replay::Frame> frames_in(const std::filesystem::path& path) {
  const auto replay = replay::Replay::load(path);
  if (replay) return frames_in(*replay);
  ADD_FAILURE() << replay.error().message;
  return {};
}

inline void append(Bytes& file, const Bytes& more) {
  file.insert(file.end(), more.begin(), more.end());
}

// A stage and its chapters, to go after a preamble.
inline Bytes records_of(const World& world, std::span<const replay::Frame> frames) {
  Bytes bytes = replay::write_stage(write_pack(world));
  while (!frames.empty()) {
    const std::size_t count = std::min(frames.size(), replay::kMaxChapterFrames);
    append(bytes, replay::write_chapter(frames.first(count)));
    frames = frames.subspan(count);
  }
  return bytes;
}

}  // namespace handfast::test
