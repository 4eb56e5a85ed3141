#include "client/watch/replay_session.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "client/predict/spooled_tunes.hpp"

namespace handfast {
namespace {

constexpr std::int64_t kWholeTick = 100 * kMicrosPerSecond;
// After a longer stall it picks up where it was.
constexpr Micros kLongestStride = kMicrosPerSecond / 4;

bool has_events_on_streets(const World& world, const replay::Frame& frame) {
  return std::ranges::all_of(frame.events, [&](const Event& event) {
    return event.place.street < world.streets().size();
  });
}

Result<State> state_of(const World& world, const replay::Frame& frame) {
  if (!has_events_on_streets(world, frame)) return fail("an event is on no street");
  if (auto state = state_from(world, frame.tick, frame.facts)) return state;
  Facts known = frame.facts;
  drop_unknown_facts(world, known);
  return state_from(world, frame.tick, known);
}

}  // namespace

Result<std::unique_ptr<ReplaySession>> ReplaySession::open(const std::filesystem::path& path) {
  auto replay = replay::Replay::load(path);
  if (!replay) return fail(replay.error());
  std::unique_ptr<ReplaySession> session{new ReplaySession{std::move(*replay), path.string()}};
  if (session->show(0) == nullptr) return fail(session->status_.failure);
  return session;
}

ReplaySession::ReplaySession(replay::Replay replay, std::string name)
    : replay_{std::move(replay)}, name_{std::move(name)} {}

std::int64_t ReplaySession::last_position() const {
  return static_cast<std::int64_t>(replay_.frames()) - 1;
}

void ReplaySession::seek(std::int64_t position) {
  position = std::clamp<std::int64_t>(position, 0, last_position());
  if (position != position_) show(position);
  previous_ = current_;
  lead_ = 0;
}

void ReplaySession::set_paused(bool paused) {
  is_paused_ = paused;
  if (paused) {
    lead_ = 0;
  } else if (position_ == last_position()) {
    seek(0);
  }
}

void ReplaySession::shift_speed(int gears) {
  constexpr int kTopGear = kSpeeds.size() - 1;
  gear_ = static_cast<std::size_t>(std::clamp(static_cast<int>(gear_) + gears, 0, kTopGear));
}

void ReplaySession::advance(Micros now, const IntentSource& /*intents*/) {
  const Micros stride = std::clamp<Micros>(now - advanced_at_.value_or(now), 0, kLongestStride);
  advanced_at_ = now;
  events_.clear();
  if (!is_paused_) lead_ -= stride * kTicksPerSecond * speed();
  while (lead_ < 0) {
    const replay::Frame* frame = position_ < last_position() ? show(position_ + 1) : nullptr;
    if (frame == nullptr) {
      set_paused(true);
    } else {
      events_.insert(events_.end(), frame->events.begin(), frame->events.end());
      lead_ += kWholeTick;
    }
  }
  has_jumped_ = std::exchange(is_jumping_, false);
}

float ReplaySession::between() const { return 1 - static_cast<float>(lead_) / kWholeTick; }

const replay::Frame* ReplaySession::show(std::int64_t position) {
  const auto frame = try_to_show(static_cast<std::size_t>(position));
  if (!frame) {
    status_ = {.phase = Phase::Failed,
               .failure = "cannot play " + name_ + ": " + frame.error().message};
    return nullptr;
  }
  position_ = position;
  return *frame;
}

Result<const replay::Frame*> ReplaySession::try_to_show(std::size_t position) {
  const replay::Replay::Chapter& chapter = replay_.chapter_with(position);
  if (&chapter != chapter_) {
    auto frames = replay::read_chapter(chapter.record);
    if (!frames) return fail(frames.error());
    frames_ = std::move(*frames);
    chapter_ = &chapter;
  }
  std::shared_ptr<const World> world = world_;
  if (chapter.stage.data() != stage_.data()) {
    auto read = read_pack(replay::read_stage(chapter.stage));
    if (!read) return fail(read.error());
    world = share_with_tunes_on_disk(std::move(*read));
    replay_.rest();
  }
  const replay::Frame& frame = frames_[position - chapter.first_frame];
  auto state = state_of(*world, frame);
  if (!state) return fail(state.error());

  const bool is_next = world == world_ && std::abs(std::int64_t{frame.tick} - current_.tick) == 1;
  const bool follows = is_next && frame.tick > current_.tick;
  if (world != world_) events_.clear();  // they name the other world's streets
  previous_ = is_next ? std::move(current_) : *state;
  current_ = std::move(*state);
  is_jumping_ = is_jumping_ || !is_next;
  world_ = std::move(world);
  stage_ = chapter.stage;
  if (!follows) recall_events(position);
  recent_.replace(frame.tick - 1, frame.tick, frame.events);
  return &frame;
}

// Those of the frames that lead up to this one, without a break.
void ReplaySession::recall_events(std::size_t position) {
  recent_.clear();
  const std::size_t first = position - std::min<std::size_t>(position, RecentEvents::kSpan);
  for (const auto* chapter = &replay_.chapter_with(first); chapter <= chapter_; ++chapter) {
    if (chapter->stage.data() != stage_.data()) continue;
    const auto frames = replay::read_chapter(chapter->record);
    for (std::size_t index = 0; frames && index < frames->size(); ++index) {
      const replay::Frame& frame = (*frames)[index];
      const std::size_t at = chapter->first_frame + index;
      const bool leads_here = at < position && frame.tick + (position - at) == current_.tick;
      if (!leads_here || !has_events_on_streets(*world_, frame)) continue;
      recent_.replace(frame.tick - 1, frame.tick, frame.events);
    }
  }
}

}  // namespace handfast
