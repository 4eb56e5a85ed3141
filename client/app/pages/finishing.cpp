#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/ui/story/credits.hpp"
#include "client/ui/story/tally.hpp"

namespace handfast::app::pages {
namespace {

// Those that name a first checkpoint.
std::vector<const Object*> startable_districts(const World& world) {
  std::vector<const Object*> districts;
  for (const EntityId id : world.districts()) {
    if (world.object(id).subject != kNoEntity) districts.push_back(&world.object(id));
  }
  return districts;
}

Options starting_in(Options plan, const World& world, const Object& district) {
  plan.start = world.object(district.subject).name;
  plan.start_is_earned = true;
  plan.unsaved = false;
  return plan;
}

void open_listed(Flow& flow, ui::MenuPage page) {
  page.items.push_back(back_item(flow));
  flow.menu().push([listed = std::move(page)] { return listed; });
}

void open_districts(Flow& flow, const Options& plan, const World& world) {
  ui::MenuPage page{.name = "districts",
                    .title = "Choose a district",
                    .note = "A new game begins there. Your other games are kept."};
  for (const Object* district : startable_districts(world)) {
    const auto begin = [&flow, there = starting_in(plan, world, *district)] {
      start_new_game(flow, there);
    };
    page.items.push_back({ui::title_of_district(*district), "", begin});
  }
  open_listed(flow, page);
}

void open_trials(Flow& flow, const Options& plan, const World& world) {
  ui::MenuPage page{.name = "trials",
                    .title = "Time trial",
                    .note = "One district, against the ghosts of your best run."};
  const Records records = flow.profile().records(world.name());
  for (const Object* district : startable_districts(world)) {
    Options trial = starting_in(plan, world, *district);
    trial.room = kTrialRoom;
    const auto best = records.best_run(district->name);
    if (!best) page.problem = sentence(best.error().message);
    page.items.push_back({.label = ui::title_of_district(*district),
                          .action = [&flow, trial] { flow.play(trial); },
                          .value = best && *best ? ui::race_clock_text((*best)->time) : "–"});
  }
  open_listed(flow, page);
}

std::string verdict_on(const ui::RaceFacts& race) {
  if (!race.best) return "Your first time here, and the one to beat.";
  if (race.time == *race.best) return "Level with your best.";
  return race.time < *race.best
             ? "A new best, by " + ui::race_clock_text(*race.best - race.time) + "."
             : ui::race_clock_text(race.time - *race.best) + " behind your best.";
}

ui::MenuItem leave_item(Flow& flow) {
  return {"Leave", "Back to the title.", [&flow] { flow.show_title(); }};
}

}  // namespace

void add_unlocked(Flow& flow, const Options& plan, ui::MenuPage& page) {
  const std::shared_ptr<const World> world = flow.scene().session().world();
  if (plan.mode == Mode::Join || startable_districts(*world).empty() ||
      !flow.profile().records(world->name()).has_finished()) {
    return;
  }
  page.items.push_back({"Choose a district", "Begin a new game in any of them.",
                        [&flow, plan, world] { open_districts(flow, plan, *world); }});
  page.items.push_back({"Time trial", "Race the ghosts of your best run.",
                        [&flow, plan, world] { open_trials(flow, plan, *world); }});
}

ui::MenuItem try_again_item(Flow& flow) {
  if (flow.plan().mode == Mode::Join) return {"Try again", "Only the host can begin another run."};
  return {"Try again", flow.plan().is_online() ? "Your friend joins again, by the invite." : "",
          [&flow] { flow.play(Options{flow.plan()}); }};
}

void open_credits(Flow& flow) {
  flow.menu().push([&flow]() -> ui::MenuPage {
    return {.name = "credits",
            .title = "Credits",
            .note = "Thank you for playing.",
            .items = {{"Go on", "", [&flow] { flow.menu().pop(); }}},
            .interrupts_play = flow.is_in_game(),
            .illustration = [](ui::Canvas& canvas, ui::Rect room, std::size_t /*chosen*/,
                               Micros age) { ui::draw_credits(canvas, room, age); }};
  });
}

void open_afterwards(Flow& flow) {
  flow.menu().push([&flow] {
    const ui::MenuAction resume = [&flow] { flow.menu().close(); };
    ui::MenuPage page{.name = "afterwards",
                      .title = "The end",
                      .items = {{"Walk on", "The streets stay open.", resume},
                                {"Map", "The way that you came.", [&flow] { open_map(flow); }}},
                      .back = resume};
    add_unlocked(flow, flow.plan(), page);
    page.items.push_back(leave_item(flow));
    return page;
  });
}

void open_trial_result(Flow& flow) {
  const ui::RaceFacts race = flow.trial()->facts();
  flow.menu().push([&flow, race, district = flow.trial()->title()] {
    ui::MenuPage page{.name = "result",
                      .title = ui::race_clock_text(race.time),
                      .note = district + "\n" + verdict_on(race),
                      .items = {try_again_item(flow)},
                      .interrupts_play = true};
    add_unlocked(flow, flow.plan(), page);
    page.items.push_back(leave_item(flow));
    return page;
  });
}

}  // namespace handfast::app::pages
