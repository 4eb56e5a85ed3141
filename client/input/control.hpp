#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace handfast::input {

// What a key, a mouse button, or a pad's button, trigger or stick can be bound to.
enum class Control : std::uint8_t {
  Left,
  Right,
  Up,
  Down,
  Jump,
  Hand,
  Throw,
  Use,
  Tool,
  CyclePotion,
  Mark,
  CountDown,
  Chat,
  Swap,
  AskToFollow,
  AskToThrow,
  ReturnToPartner,
  Respawn,
  RestartSection,
  TradeRoles,
  Pause,
  AimLeft,
  AimRight,
  AimUp,
  AimDown,
  ShowControls,
  ShowLink,
  FullScreen,
  MenuUp,
  MenuDown,
  MenuLeft,
  MenuRight,
  MenuChoose,
  MenuBack,
  MenuErase,
  MenuSpace,
  MenuDone,
};
constexpr std::size_t kControlCount = static_cast<std::size_t>(Control::MenuDone) + 1;

// When a control is of use. Two that never are at once may share a button, as a pad has few.
enum class Company : std::uint8_t { Any, Alone, Together };

// Where a control is of use. Play and the menus may share a button, but the window shares with
// none.
enum class Realm : std::uint8_t { Play, Aim, Window, Menu };

struct ControlRow {
  Control control;
  std::string_view key;    // in the settings file
  std::string_view title;  // in the menus
  Company company = Company::Any;
  Realm realm = Realm::Play;
};

constexpr std::array<ControlRow, kControlCount> kControls{{
    {Control::Left, "left", "Left"},
    {Control::Right, "right", "Right"},
    {Control::Up, "up", "Up"},
    {Control::Down, "down", "Down"},
    {Control::Jump, "jump", "Jump"},
    {Control::Hand, "hand", "Hand"},
    {Control::Throw, "throw", "Throw"},
    {Control::Use, "use", "Use"},
    {Control::Tool, "tool", "Potion or shot"},
    {Control::CyclePotion, "cycle_potion", "Next potion"},
    {Control::Mark, "mark", "Marker", Company::Together},
    {Control::CountDown, "count_down", "Countdown", Company::Together},
    {Control::Chat, "chat", "Chat", Company::Together},
    {Control::Swap, "swap", "Alone: swap", Company::Alone},
    {Control::AskToFollow, "follow", "Alone: follow, stay, hold", Company::Alone},
    {Control::AskToThrow, "throw_me", "Alone: throw me", Company::Alone},
    {Control::ReturnToPartner, "return_to_partner", "Return to partner"},
    {Control::Respawn, "checkpoint", "Back to the checkpoint"},
    {Control::RestartSection, "restart_section", "Restart section"},
    {Control::TradeRoles, "trade_roles", "Trade roles"},
    {Control::Pause, "menu", "Menu"},
    {Control::AimLeft, "aim_left", "Aim left", Company::Any, Realm::Aim},
    {Control::AimRight, "aim_right", "Aim right", Company::Any, Realm::Aim},
    {Control::AimUp, "aim_up", "Aim up", Company::Any, Realm::Aim},
    {Control::AimDown, "aim_down", "Aim down", Company::Any, Realm::Aim},
    {Control::ShowControls, "show_controls", "Show the controls", Company::Any, Realm::Window},
    {Control::ShowLink, "show_link", "Show the link", Company::Any, Realm::Window},
    {Control::FullScreen, "full_screen", "Full screen", Company::Any, Realm::Window},
    {Control::MenuUp, "menu_up", "In menus: up", Company::Any, Realm::Menu},
    {Control::MenuDown, "menu_down", "In menus: down", Company::Any, Realm::Menu},
    {Control::MenuLeft, "menu_left", "In menus: left", Company::Any, Realm::Menu},
    {Control::MenuRight, "menu_right", "In menus: right", Company::Any, Realm::Menu},
    {Control::MenuChoose, "menu_choose", "In menus: choose", Company::Any, Realm::Menu},
    {Control::MenuBack, "menu_back", "In menus: back", Company::Any, Realm::Menu},
    {Control::MenuErase, "menu_erase", "In menus: erase", Company::Any, Realm::Menu},
    {Control::MenuSpace, "menu_space", "In menus: space", Company::Any, Realm::Menu},
    {Control::MenuDone, "menu_done", "In menus: done", Company::Any, Realm::Menu},
}};

constexpr std::size_t index_of(Control control) { return static_cast<std::size_t>(control); }
constexpr const ControlRow& row_of(Control control) { return kControls[index_of(control)]; }

static_assert([] {
  for (std::size_t index = 0; index < kControlCount; ++index) {
    if (index_of(kControls[index].control) != index) return false;
  }
  return true;
}());

// What is printed on the keys or buttons that one player is using. Empty for an unbound control.
class Labels {
 public:
  [[nodiscard]] std::string& operator[](Control control) { return texts_[index_of(control)]; }
  [[nodiscard]] const std::string& operator[](Control control) const {
    return texts_[index_of(control)];
  }

 private:
  std::array<std::string, kControlCount> texts_;
};

}  // namespace handfast::input
