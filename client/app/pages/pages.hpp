#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "client/app/game.hpp"
#include "client/ui/menu_page.hpp"

namespace handfast::app {
class Flow;
}  // namespace handfast::app

// What each menu says. Every open_ function puts one page on top of the flow's menu.

namespace handfast::app::pages {

void open_title(Flow& flow);
void open_new_game(Flow& flow, Mode mode);
// Under a name that no save has, so that it can overwrite none.
void start_new_game(Flow& flow, Options plan);
void open_worlds(Flow& flow);
void open_watch(Flow& flow);
void open_continue(Flow& flow);

void open_join(Flow& flow);
void open_connecting(Flow& flow);
// In the place of the connecting page, while a server waits to hear which room.
[[nodiscard]] ui::PageSource directory_page(Flow& flow);
void open_password(Flow& flow, const GameFailure& failure);
void open_identity(Flow& flow, const std::string& warning);
// With a plan, it offers to try that again.
void open_failure(Flow& flow, const GameFailure& failure, const std::optional<Options>& plan);

// `player` is the one who asked for it.
void open_pause(Flow& flow, std::size_t player);
void open_invitation(Flow& flow);
void open_copies(Flow& flow);
void open_map(Flow& flow);
void open_chat(Flow& flow);
void open_moves(Flow& flow, std::size_t player);

void open_credits(Flow& flow);
void open_afterwards(Flow& flow);
void open_trial_result(Flow& flow);
// The rows that finishing the world on show has unlocked, for games played as `plan` says.
void add_unlocked(Flow& flow, const Options& plan, ui::MenuPage& page);
[[nodiscard]] ui::MenuItem try_again_item(Flow& flow);

void open_settings(Flow& flow);
void open_name(Flow& flow);
void open_controls(Flow& flow);

}  // namespace handfast::app::pages
