#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "client/input/actuator.hpp"
#include "client/input/control.hpp"
#include "common/base/result.hpp"

namespace handfast::input {

// Two players on one keyboard have a side each. A lone player has both. All pads are bound alike.
enum class Scheme : std::uint8_t { LeftKeys, RightKeys, Pad };
constexpr std::array kSchemes{Scheme::LeftKeys, Scheme::RightKeys, Scheme::Pad};

struct Binding {
  Scheme scheme{};
  Control control{};

  constexpr bool operator==(const Binding&) const = default;
};

// The menus and the window have one set of keys, which is listed with the left side's. Only a pad
// aims by controls, or has a keyboard on the screen.
[[nodiscard]] bool is_offered(Binding binding);
// The mouse has its own part in the menus, so it works only what is of use in play.
[[nodiscard]] bool suits(Binding binding, Actuator actuator);

// Which actuators work each control. A control's first is the one that prompts show.
class Bindings {
 public:
  static constexpr std::size_t kSlots = 2;
  using Actuators = std::vector<Actuator>;

  // The defaults.
  Bindings();

  [[nodiscard]] const Actuators& of(Binding binding) const;
  [[nodiscard]] std::vector<Binding> worked_by(Actuator actuator) const;
  [[nodiscard]] std::optional<Control> control_in(Realm realm, Actuator actuator) const;
  // Of what is of use in play.
  [[nodiscard]] Labels labels(Scheme scheme,
                              SDL_GameControllerType make = SDL_CONTROLLER_TYPE_UNKNOWN) const;

  // Returns the controls that had the actuator. They get what was in the slot in exchange, if that
  // is free for them. Neither call lets a device lose a control that the menus need.
  [[nodiscard]] Result<std::vector<Binding>> bind(Binding binding, std::size_t slot,
                                                  Actuator actuator);
  [[nodiscard]] Result<> clear(Binding binding, std::size_t slot);
  // As a file gives them: any other control that had one of them loses it. Returns those controls.
  std::vector<Binding> assign(Binding binding, const Actuators& actuators);
  void reset(Scheme scheme);
  // Gives its defaults back to each control that the menus need and that has none.
  void mend();

  bool operator==(const Bindings&) const = default;

 private:
  [[nodiscard]] Actuators& at(Binding binding);
  // The other controls that the actuator works whenever this one is of use.
  [[nodiscard]] std::vector<Binding> rivals(Binding binding, Actuator actuator) const;
  [[nodiscard]] std::optional<Binding> first_lost() const;
  [[nodiscard]] Result<> adopt(const Bindings& changed);

  std::array<std::array<Actuators, kControlCount>, kSchemes.size()> table_;
};

}  // namespace handfast::input
