#include <memory>
#include <string>
#include <vector>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/profile/catalogue.hpp"
#include "common/sim/role_name.hpp"

namespace handfast::app::pages {
namespace {

using Games = std::shared_ptr<std::vector<RecentGame>>;

std::string company_in(const RecentGame& game) {
  if (game.mode == Mode::Local) return "On the couch";
  if (game.mode == Mode::Solo) return "Alone";
  return "With " + (game.partner.empty() ? "a friend" : game.partner);
}

std::string title_of(const RecentGame& game) {
  return company_in(game) + " · " + in_words(game.place);
}

std::string detail_of(const RecentGame& game) {
  std::string detail = in_words(game.world);
  if (game.mode == Mode::Join)
    detail += ", on " + server_in_words(game.address) + ", in the room " + game.room;
  if (game.mode == Mode::Host) detail += ", hosted here";
  if (game.role && game.mode != Mode::Local) {
    detail += std::string{", as the "} + role_name(*game.role);
  }
  return detail + ".";
}

void resume(Flow& flow, const RecentGame& game, Mode mode) {
  Options plan = flow.draft();
  plan.mode = mode;
  plan.start.clear();
  plan.room = game.room;
  plan.role = game.role;
  if (mode == Mode::Join) {
    plan.address = game.address;
  } else {
    plan.world = world_path(game.source);
    // Without the store it would begin again, as if the save were lost.
    const auto saves = flow.profile().saves();
    if (!saves) return open_failure(flow, {saves.error()}, std::nullopt);
  }
  flow.play(plan);
}

const char* fate_of_save(const RecentGame& game) {
  if (game.mode != Mode::Join) return "Its save is erased, for good.";
  return game.source.empty() ? "Its save stays with the host."
                             : "Your copy of the save is erased. The host keeps theirs.";
}

void confirm_removal(Flow& flow, const Games& games, const RecentGame& game) {
  const auto problem = std::make_shared<std::string>();
  const auto remove = [&flow, games, game, problem] {
    if (const Result<> gone = flow.profile().forget(game); !gone) {
      *problem = sentence(gone.error().message);
      return;
    }
    std::erase(*games, game);
    flow.menu().pop();
  };
  flow.menu().push([&flow, game, problem, remove]() -> ui::MenuPage {
    return {.name = "remove",
            .title = "Remove this game?",
            .note = title_of(game) + "\n" + fate_of_save(game),
            .problem = *problem,
            .items = {{"Keep it", "", [&flow] { flow.menu().pop(); }}, {"Remove it", "", remove}}};
  });
}

// A game whose save is here can go on in any mode. The one that it had comes first.
void choose_mode(Flow& flow, const RecentGame& game) {
  flow.menu().push([&flow, game] {
    ui::MenuPage page{.name = "resume", .title = title_of(game), .note = detail_of(game)};
    const auto offer = [&](Mode mode, const char* label) {
      page.items.insert(mode == game.mode ? page.items.begin() : page.items.end(),
                        {label, "", [&flow, game, mode] { resume(flow, game, mode); }});
    };
    if (game.mode == Mode::Join) offer(Mode::Join, "Join it again");
    offer(Mode::Host, "Host it for a friend");
    offer(Mode::Local, "Play on the couch");
    offer(Mode::Solo, "Play alone");
    page.items.push_back(back_item(flow));
    return page;
  });
}

}  // namespace

void open_continue(Flow& flow) {
  const Games games = std::make_shared<std::vector<RecentGame>>(flow.profile().recent_games());
  flow.menu().push([&flow, games, now = seconds_since_1970()] {
    ui::MenuPage page{.name = "continue", .title = "Continue"};
    for (const RecentGame& game : *games) {
      const auto choose = [&flow, game] {
        if (game.mode == Mode::Join && game.source.empty()) return resume(flow, game, Mode::Join);
        choose_mode(flow, game);
      };
      page.items.push_back({.label = title_of(game),
                            .detail = detail_of(game),
                            .action = choose,
                            .value = date_in_words(game.played_at, now),
                            .erase = [&flow, games, game] { confirm_removal(flow, games, game); }});
    }
    page.items.push_back(back_item(flow));
    return page;
  });
}

}  // namespace handfast::app::pages
