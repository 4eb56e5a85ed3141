#include "client/app/pages.hpp"

namespace handfast::app {

ui::MenuPage title_page(const std::string& problem, const TitleActions& actions) {
  const auto playing = [&](Mode mode) { return [play = actions.play, mode] { play(mode); }; };
  return {
      .name = "title",
      .title = "Handfast",
      .note = "Two runners, one moonlit city.",
      .problem = problem,
      .items = {{"Host", "Start a game on this machine for a friend to join.", playing(Mode::Host)},
                {"Join", "Join a friend's game, or a server, by its address.", actions.ask_address},
                {"Local", "Two people here, on one keyboard or with pads.", playing(Mode::Local)},
                {"Solo", "Play both runners. One key swaps between them.", playing(Mode::Solo)},
                {"Quit", "", actions.quit}}};
}

ui::MenuPage join_page(const std::string& address, const std::string& problem,
                       const JoinActions& actions) {
  return {.name = "join",
          .title = "Join",
          .note = "Type the address that your friend's screen shows, such as 192.168.1.20:" +
                  std::to_string(kDefaultPort) + ".",
          .problem = problem,
          .field = address,
          .items = {{"Connect", "", actions.connect},
                    {"Paste", "Ctrl+V does the same.", actions.paste},
                    {"Back", "", actions.back}},
          .back = actions.back};
}

ui::MenuPage identity_page(const std::string& warning, const IdentityActions& actions) {
  // The safe choice comes first, so that a hasty Enter trusts nobody.
  return {.name = "identity",
          .title = "This server has changed",
          .note =
              "Its host may have reinstalled it, or someone may be posing as it. Ask them "
              "before you trust it. Choose with Enter or Start.",
          .problem = warning,
          .items = {{"Leave", "", actions.leave},
                    {"Trust it (Y)", "The new identity replaces the one that you knew.",
                     actions.accept, SDLK_y}},
          .back = actions.leave,
          .interrupts_play = true};
}

ui::MenuPage pause_page(bool online, const PauseActions& actions) {
  return {.name = "pause",
          .title = online ? "Menu" : "Paused",
          .note = online ? "The game goes on meanwhile. You keep your grip." : "",
          .items = {{"Resume", "", actions.resume},
                    {"Leave", "Back to the title.", actions.leave},
                    {"Quit", "", actions.quit}},
          .back = actions.resume};
}

}  // namespace handfast::app
