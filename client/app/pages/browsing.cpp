#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/profile/catalogue.hpp"
#include "common/net/text.hpp"

namespace handfast::app::pages {
namespace {

struct Browsing {
  std::string world;  // empty for the server's first
  std::string room;
  std::string problem;
};

ui::MenuItem offered_world_item(const Directory& directory,
                                const std::shared_ptr<Browsing>& state) {
  const std::vector<std::string>& worlds = directory.worlds;
  std::vector<std::string> words;
  for (const std::string& world : worlds) words.push_back(in_words(printable(world)));
  if (words.size() == 1) return {.label = "World", .detail = "It has one.", .value = words[0]};
  const auto chosen =
      static_cast<std::size_t>(std::ranges::find(worlds, state->world) - worlds.begin());
  return choice_item("World", "For a new room, or to find a partner in.", words,
                     chosen % worlds.size(),
                     [state, worlds](std::size_t index) { state->world = worlds[index]; });
}

ui::MenuPage page_of(Flow& flow, const Directory& directory,
                     const std::shared_ptr<Browsing>& state) {
  const auto choose = [&flow, state](const RoomChoice& choice) {
    const Result<> chosen = flow.game().online()->choose(choice);
    state->problem = chosen ? "" : sentence(chosen.error().message);
  };
  const auto seeking = [state, choose](Seek seek) -> ui::MenuAction {
    return [state, choose, seek] {
      choose({seek, seek == Seek::Room ? state->room : "", state->world});
    };
  };
  const ui::MenuAction leave = [&flow] { flow.cancel_connecting(); };
  ui::MenuPage page{
      .name = "directory",
      .title = printable(directory.name),
      .note = printable(directory.message),
      .problem = state->problem,
      .items = {{"Find me a partner", "Joins someone who is looking too, or waits for the next.",
                 seeking(Seek::Partner)},
                {"New private room", "Gives you an invite, and lets in only those who have it.",
                 seeking(Seek::NewPrivateRoom)}},
      .back = leave};
  if (!directory.worlds.empty()) page.items.push_back(offered_world_item(directory, state));
  page.items.push_back({.label = "Room",
                        .detail = "One that you know by name. A new one is open to anyone.",
                        .action = seeking(Seek::Room),
                        .field = ui::Field{&state->room, kMaxRoomNameBytes, true, "its name"}});
  for (const OpenRoom& room : directory.rooms) {
    const std::string who = room.player.empty() ? "Someone" : printable(room.player);
    page.items.push_back(
        {.label = who + " · " + in_words(printable(room.place)),
         .detail = "Waiting for a partner, in " + in_words(printable(room.world)) + ".",
         .action =
             [choose, room] {
               choose({Seek::Room, room.name, room.world});
             },
         .value = printable(room.name)});
  }
  if (directory.rooms.empty()) page.items.push_back({"Nobody is waiting in an open room"});
  page.items.push_back({.label = "Back", .action = leave});
  return page;
}

}  // namespace

ui::PageSource directory_page(Flow& flow) {
  return [&flow, state = std::make_shared<Browsing>()] {
    return page_of(flow, *flow.game().online()->directory(), state);
  };
}

}  // namespace handfast::app::pages
