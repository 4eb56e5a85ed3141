#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/profile/catalogue.hpp"
#include "common/net/text.hpp"

namespace handfast::app::pages {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPathBytes = 1024;

ui::MenuPage new_game_page(Flow& flow, Mode mode) {
  Options plan = flow.draft();
  plan.mode = mode;
  ui::MenuPage page{.items = {{"Start a new game", "Your other games are kept, under Continue.",
                               [&flow, plan] { start_new_game(flow, plan); }},
                              world_item(flow)}};
  if (mode == Mode::Host) {
    page.name = "host";
    page.title = "Host";
    page.note = "The game runs on this machine, and shows an invite to pass to your friend.";
    page.items.push_back(role_item(flow));
    page.items.push_back(name_item(flow));
    page.items.push_back(upnp_item(flow));
  } else if (mode == Mode::Solo) {
    page.name = "solo";
    page.title = "Solo";
    page.note =
        "The other runner follows, holds on or throws when you ask, and you can swap. "
        "A friend can take their place at any time.";
    page.items.push_back(role_item(flow));
  } else {
    page.name = "couch";
    page.title = "Couch play";
    page.note =
        "Two people on one screen, each with a pad or a side of the keyboard. "
        "Plug a pad in at any time.";
  }
  add_unlocked(flow, plan, page);
  page.items.push_back(back_item(flow));
  return page;
}

void watch(Flow& flow, const fs::path& file) {
  Options plan = flow.draft();
  plan.start.clear();
  if (file.extension() == ".route") {
    plan.mode = Mode::Local;
    plan.route = file;
  } else {
    plan.mode = Mode::Replay;
    plan.replay = file;
  }
  flow.play(plan);
}

void ask_for_file(Flow& flow) {
  const auto accept = [&flow](const std::string& typed) -> Result<> {
    std::error_code ignored;
    if (!fs::exists(typed_path(typed), ignored)) return fail("there is no such file");
    watch(flow, typed_path(typed));
    return {};
  };
  ask(flow, {.name = "file",
             .title = "Another file",
             .note = "A replay, or a .route for the world that is chosen.",
             .label = "Path",
             .field = {.max_bytes = kMaxPathBytes, .example = "~/evening.replay"},
             .accept = accept});
}

void ask_for_world(Flow& flow) {
  const auto accept = [&flow](const std::string& typed) {
    return flow.choose_world(typed_path(typed)).map([&flow] {
      flow.menu().pop();
      flow.menu().pop();
    });
  };
  ask(flow, {.name = "folder",
             .title = "Another world",
             .note = "A folder with a plan in it, or a single Tiled map.",
             .label = "Path",
             .field = {.max_bytes = kMaxPathBytes, .example = "~/maps/harbour"},
             .accept = accept});
}

}  // namespace

void open_title(Flow& flow) {
  // Asking waits for the disk, so it is done only on coming back to this page.
  const auto has_games = std::make_shared<std::optional<bool>>();
  flow.menu().push([&flow, has_games] {
    if (!*has_games) *has_games = !flow.profile().recent_games().empty();
    const auto starting = [&flow](Mode mode) {
      return [&flow, mode] { open_new_game(flow, mode); };
    };
    ui::MenuPage page{
        .name = "title",
        .title = "Handfast",
        .note = "Two runners, one moonlit city.",
        .problem = flow.profile().settings_problem(),
        .items = {{"Host", "Start a game for a friend to join.", starting(Mode::Host)},
                  {"Join", "Join a friend's game, or a server.", [&flow] { open_join(flow); }},
                  {"Couch play", "Two people on one screen.", starting(Mode::Local)},
                  {"Solo", "Play alone, with a companion.", starting(Mode::Solo)},
                  {"Watch", "A route played by bots, or a replay.", [&flow] { open_watch(flow); }},
                  {"Settings", "Sound, picture, controls and assists.",
                   [&flow] { open_settings(flow); }},
                  {"Credits", "", [&flow] { open_credits(flow); }},
                  {"Quit", "", [&flow] { flow.quit(); }}},
        .is_grand = true};
    if (**has_games) {
      const auto go_on = [&flow, has_games] {
        has_games->reset();
        open_continue(flow);
      };
      page.items.insert(page.items.begin(), {"Continue", "Go on with an earlier game.", go_on});
    }
    return page;
  });
}

void start_new_game(Flow& flow, Options plan) {
  if (const auto store = flow.profile().saves().value_or(nullptr)) {
    const auto room = store->fresh_room_name();
    if (!room) return open_failure(flow, {room.error()}, std::nullopt);
    plan.room = *room;
  }
  flow.play(plan);
}

void open_new_game(Flow& flow, Mode mode) {
  flow.menu().push([&flow, mode] { return new_game_page(flow, mode); });
}

void open_worlds(Flow& flow) {
  const std::optional<fs::path>& data = flow.profile().data_folder();
  const std::string note = data ? "Put your own in " + (*data / "worlds").string() : "";
  const auto problem = std::make_shared<std::string>();
  flow.menu().push([&flow, worlds = find_worlds(data), note, problem] {
    ui::MenuPage page{
        .name = "worlds", .title = "World", .note = printable(note), .problem = *problem};
    for (const fs::path& world : worlds) {
      const auto choose = [&flow, world, problem] {
        const Result<> chosen = flow.choose_world(world);
        if (chosen) return flow.menu().pop();
        *problem = sentence(chosen.error().message);
      };
      page.items.push_back({in_words(world.stem()), "", choose});
    }
    page.items.push_back({"Another…", "Type where it is.", [&flow] { ask_for_world(flow); }});
    page.items.push_back(back_item(flow));
    return page;
  });
}

void open_watch(Flow& flow) {
  struct Listing {
    fs::path world;
    Paths routes;
    Paths replays;
  };
  const auto listing =
      std::make_shared<Listing>(Listing{.replays = find_replays(flow.profile().data_folder())});
  flow.menu().push([&flow, listing] {
    const fs::path world = chosen_world(flow.draft()).value_or("");
    if (std::exchange(listing->world, world) != world) listing->routes = find_routes(world);
    ui::MenuPage page{.name = "watch", .title = "Watch"};
    const auto add = [&](const Paths& files, const char* kind, const char* detail) {
      for (const fs::path& file : files) {
        page.items.push_back(
            {in_words(file.stem()), detail, [&flow, file] { watch(flow, file); }, kind});
      }
    };
    add(listing->routes, "Route", "Two bots play it, by the same rules as you.");
    add(listing->replays, "Replay", "Pause it, seek in it and change its speed.");
    page.items.push_back(world_item(flow));
    page.items.push_back({"Another file…",
                          "To list your own games here, turn on Record games in the settings.",
                          [&flow] { ask_for_file(flow); }});
    page.items.push_back(back_item(flow));
    return page;
  });
}

}  // namespace handfast::app::pages
