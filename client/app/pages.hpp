#pragma once

#include <functional>
#include <string>

#include "client/app/options.hpp"
#include "client/ui/menu.hpp"

// What each menu says.

namespace handfast::app {

struct TitleActions {
  std::function<void(Mode)> play;
  ui::MenuAction ask_address;
  ui::MenuAction quit;
};
ui::MenuPage title_page(const std::string& problem, const TitleActions& actions);

struct JoinActions {
  ui::MenuAction connect;
  ui::MenuAction paste;
  ui::MenuAction back;
};
ui::MenuPage join_page(const std::string& address, const std::string& problem,
                       const JoinActions& actions);

struct IdentityActions {
  ui::MenuAction accept;
  ui::MenuAction leave;
};
ui::MenuPage identity_page(const std::string& warning, const IdentityActions& actions);

struct PauseActions {
  ui::MenuAction resume;
  ui::MenuAction leave;
  ui::MenuAction quit;
};
ui::MenuPage pause_page(bool online, const PauseActions& actions);

}  // namespace handfast::app
