#include "client/app/trial/trial.hpp"

#include <algorithm>
#include <utility>

#include "client/ui/story/tally.hpp"
#include "common/sim/story.hpp"

namespace handfast::app {
namespace {

// A restart leaves what is solved as it is, so a run that began again would have a head start.
bool has_solved_anything(const World& world, const State& state) {
  return std::ranges::any_of(world.streets(), [&](const Street& street) {
    return std::ranges::any_of(street.objects, [&](const Object& object) {
      return object.kind == ObjectClass::Flag && state.devices.get(object.id).on;
    });
  });
}

}  // namespace

Trial::Trial(Records records, Records::Report report)
    : records_{std::move(records)}, report_{std::move(report)} {}

void Trial::follow(const std::shared_ptr<const World>& world, const State& state) {
  // A run that the world was edited in the middle of does not count.
  if (std::exchange(world_, world) != world && stage_ != Stage::Finished) stage_ = Stage::Gathering;
  if (district_.empty() && state.story.district != kNoEntity) {
    begin(world->object(state.story.district));
  }
  const Object* district = district_.empty() ? nullptr : world->find_object(district_);
  if (district == nullptr || stage_ == Stage::Finished) return;

  const bool has_restarted =
      state.progress.restarted_at > started_at_ && state.progress.checkpoint == district->subject;
  if (stage_ == Stage::Running && has_restarted && !district_time(state, district->id).is_done &&
      !has_solved_anything(*world, state)) {
    stage_ = Stage::Gathering;
  }
  if (stage_ != Stage::Running && are_at_start(*district, state)) {
    stage_ = Stage::Ready;
    started_at_ = state.tick;
    run_ = {};
  } else if (stage_ == Stage::Ready) {
    stage_ = Stage::Running;
  }
  if (stage_ == Stage::Gathering) run_ = {};
  if (stage_ == Stage::Running) run(*district, state);
  move_ghosts(stage_ == Stage::Gathering ? 0 : std::max(state.tick, started_at_) - started_at_);
}

ui::RaceFacts Trial::facts() const {
  ui::RaceFacts race{.time = run_.time};
  if (best_) race.best = best_->time;
  if (stage_ == Stage::Gathering) race.call = "Both to the district's start";
  if (stage_ == Stage::Ready) race.call = "The clock starts when you do";
  return race;
}

render::Ghosts Trial::ghosts() const {
  if (!ghosts_now_ || !ghosts_before_) return {};
  return {&*ghosts_before_, &*ghosts_now_, ghost_opacity_};
}

void Trial::begin(const Object& district) {
  district_ = district.name;
  title_ = ui::title_of_district(district);
  auto best = records_.best_run(district_);
  if (best) {
    best_ = std::move(*best);
  } else {
    report_("There is no ghost to race: " + best.error().message);
  }
}

void Trial::run(const Object& district, const State& state) {
  const Story& story = state.story;
  const bool is_done = district_time(state, district.id).is_done;
  Tick until = state.tick;
  if (is_done) until = story.district == district.id ? story.ended_at : story.entered_at;
  // A restart forgets when the ending was reached, and then the time stands as it was.
  run_.time = until > started_at_ ? until - started_at_ : std::max<Ticks>(run_.time, 1);
  run_.record(*world_, state, std::max(state.tick, started_at_) - started_at_);
  if (!is_done || within(kFinishSettles, until, state.tick)) return;
  stage_ = Stage::Finished;
  records_.keep_if_best(district_, run_);
}

bool Trial::are_at_start(const Object& district, const State& state) const {
  if (state.progress.checkpoint != district.subject || district_time(state, district.id).is_done) {
    return false;
  }
  const Place start = world_->object(district.subject).place();
  return std::ranges::all_of(state.runners, [&](const Runner& runner) {
    const auto feet = world_->seen_from(start.street, runner.body.place());
    return runner.presence != Presence::Empty && feet &&
           is_within(*feet - start.position, kStartReach);
  });
}

void Trial::move_ghosts(Ticks at) {
  constexpr float kFadeTicks = 40;
  if (!best_ || best_->keyframes.empty()) return;
  ghosts_before_ = ghost_at(*best_, *world_, std::max<Ticks>(at, 1) - 1);
  ghosts_now_ = ghost_at(*best_, *world_, at);
  ghost_opacity_ =
      ui::swell(static_cast<float>(at), static_cast<float>(best_->keyframes.back().at), kFadeTicks);
}

}  // namespace handfast::app
