#include "client/input/bindings.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace handfast::input {
namespace {

struct Default {
  Scheme scheme;
  Control control;
  Actuator actuator;
};

constexpr Default left(Control control, SDL_Scancode key) {
  return {Scheme::LeftKeys, control, keyboard_key(key)};
}
constexpr Default right(Control control, SDL_Scancode key) {
  return {Scheme::RightKeys, control, keyboard_key(key)};
}
constexpr Default pad(Control control, SDL_GameControllerButton button) {
  return {Scheme::Pad, control, pad_button(button)};
}
constexpr Default stick(Control control, SDL_GameControllerAxis axis, int way) {
  return {Scheme::Pad, control, pad_stick(axis, way)};
}

// Cheap keyboards drop the third of some keys held together, but wire their modifiers apart. So
// Hand, which both players hold for long, is on Shift. On a pad it is on a shoulder, to free the
// thumb. Whatever has no default here is also in the pause menu.
constexpr auto kDefaults = std::to_array<Default>({
    left(Control::Left, SDL_SCANCODE_A),
    left(Control::Right, SDL_SCANCODE_D),
    left(Control::Up, SDL_SCANCODE_W),
    left(Control::Down, SDL_SCANCODE_S),
    left(Control::Jump, SDL_SCANCODE_SPACE),
    left(Control::Hand, SDL_SCANCODE_LSHIFT),
    left(Control::Throw, SDL_SCANCODE_F),
    left(Control::Use, SDL_SCANCODE_E),
    left(Control::Tool, SDL_SCANCODE_R),
    {Scheme::LeftKeys, Control::Tool, mouse_button(SDL_BUTTON_LEFT)},
    left(Control::CyclePotion, SDL_SCANCODE_C),
    left(Control::Mark, SDL_SCANCODE_Q),
    {Scheme::LeftKeys, Control::Mark, mouse_button(SDL_BUTTON_RIGHT)},
    left(Control::CountDown, SDL_SCANCODE_G),
    left(Control::Chat, SDL_SCANCODE_T),
    left(Control::Chat, SDL_SCANCODE_RETURN),
    left(Control::Swap, SDL_SCANCODE_Q),
    left(Control::Swap, SDL_SCANCODE_TAB),
    left(Control::AskToFollow, SDL_SCANCODE_G),
    left(Control::AskToThrow, SDL_SCANCODE_T),
    left(Control::Respawn, SDL_SCANCODE_1),
    left(Control::ReturnToPartner, SDL_SCANCODE_2),
    left(Control::TradeRoles, SDL_SCANCODE_3),
    left(Control::Pause, SDL_SCANCODE_ESCAPE),
    left(Control::ShowControls, SDL_SCANCODE_F1),
    left(Control::ShowLink, SDL_SCANCODE_F3),
    left(Control::FullScreen, SDL_SCANCODE_F11),
    left(Control::MenuUp, SDL_SCANCODE_UP),
    left(Control::MenuUp, SDL_SCANCODE_W),
    left(Control::MenuDown, SDL_SCANCODE_DOWN),
    left(Control::MenuDown, SDL_SCANCODE_S),
    left(Control::MenuLeft, SDL_SCANCODE_LEFT),
    left(Control::MenuLeft, SDL_SCANCODE_A),
    left(Control::MenuRight, SDL_SCANCODE_RIGHT),
    left(Control::MenuRight, SDL_SCANCODE_D),
    left(Control::MenuChoose, SDL_SCANCODE_RETURN),
    left(Control::MenuChoose, SDL_SCANCODE_SPACE),
    left(Control::MenuBack, SDL_SCANCODE_ESCAPE),
    left(Control::MenuErase, SDL_SCANCODE_BACKSPACE),
    left(Control::MenuErase, SDL_SCANCODE_DELETE),

    right(Control::Left, SDL_SCANCODE_LEFT),
    right(Control::Right, SDL_SCANCODE_RIGHT),
    right(Control::Up, SDL_SCANCODE_UP),
    right(Control::Down, SDL_SCANCODE_DOWN),
    right(Control::Jump, SDL_SCANCODE_SLASH),
    right(Control::Jump, SDL_SCANCODE_RCTRL),
    right(Control::Hand, SDL_SCANCODE_RSHIFT),
    right(Control::Throw, SDL_SCANCODE_L),
    right(Control::Use, SDL_SCANCODE_K),
    right(Control::Tool, SDL_SCANCODE_J),
    right(Control::CyclePotion, SDL_SCANCODE_M),
    right(Control::Mark, SDL_SCANCODE_I),
    right(Control::CountDown, SDL_SCANCODE_O),
    right(Control::Respawn, SDL_SCANCODE_0),
    right(Control::ReturnToPartner, SDL_SCANCODE_9),
    right(Control::TradeRoles, SDL_SCANCODE_8),

    pad(Control::Left, SDL_CONTROLLER_BUTTON_DPAD_LEFT),
    pad(Control::Right, SDL_CONTROLLER_BUTTON_DPAD_RIGHT),
    pad(Control::Up, SDL_CONTROLLER_BUTTON_DPAD_UP),
    pad(Control::Down, SDL_CONTROLLER_BUTTON_DPAD_DOWN),
    pad(Control::Jump, SDL_CONTROLLER_BUTTON_A),
    pad(Control::Hand, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER),
    {Scheme::Pad, Control::Hand, pad_trigger(SDL_CONTROLLER_AXIS_TRIGGERLEFT)},
    pad(Control::Throw, SDL_CONTROLLER_BUTTON_X),
    pad(Control::Use, SDL_CONTROLLER_BUTTON_B),
    {Scheme::Pad, Control::Tool, pad_trigger(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)},
    pad(Control::CyclePotion, SDL_CONTROLLER_BUTTON_Y),
    pad(Control::Mark, SDL_CONTROLLER_BUTTON_LEFTSHOULDER),
    pad(Control::CountDown, SDL_CONTROLLER_BUTTON_RIGHTSTICK),
    pad(Control::Chat, SDL_CONTROLLER_BUTTON_BACK),
    pad(Control::Swap, SDL_CONTROLLER_BUTTON_LEFTSHOULDER),
    pad(Control::AskToFollow, SDL_CONTROLLER_BUTTON_BACK),
    pad(Control::AskToThrow, SDL_CONTROLLER_BUTTON_RIGHTSTICK),
    pad(Control::Pause, SDL_CONTROLLER_BUTTON_START),
    stick(Control::Left, SDL_CONTROLLER_AXIS_LEFTX, -1),
    stick(Control::Right, SDL_CONTROLLER_AXIS_LEFTX, 1),
    stick(Control::Up, SDL_CONTROLLER_AXIS_LEFTY, -1),
    stick(Control::Down, SDL_CONTROLLER_AXIS_LEFTY, 1),
    stick(Control::AimLeft, SDL_CONTROLLER_AXIS_RIGHTX, -1),
    stick(Control::AimRight, SDL_CONTROLLER_AXIS_RIGHTX, 1),
    stick(Control::AimUp, SDL_CONTROLLER_AXIS_RIGHTY, -1),
    stick(Control::AimDown, SDL_CONTROLLER_AXIS_RIGHTY, 1),
    pad(Control::MenuLeft, SDL_CONTROLLER_BUTTON_DPAD_LEFT),
    stick(Control::MenuLeft, SDL_CONTROLLER_AXIS_LEFTX, -1),
    pad(Control::MenuRight, SDL_CONTROLLER_BUTTON_DPAD_RIGHT),
    stick(Control::MenuRight, SDL_CONTROLLER_AXIS_LEFTX, 1),
    pad(Control::MenuUp, SDL_CONTROLLER_BUTTON_DPAD_UP),
    stick(Control::MenuUp, SDL_CONTROLLER_AXIS_LEFTY, -1),
    pad(Control::MenuDown, SDL_CONTROLLER_BUTTON_DPAD_DOWN),
    stick(Control::MenuDown, SDL_CONTROLLER_AXIS_LEFTY, 1),
    pad(Control::MenuChoose, SDL_CONTROLLER_BUTTON_A),
    pad(Control::MenuBack, SDL_CONTROLLER_BUTTON_B),
    pad(Control::MenuErase, SDL_CONTROLLER_BUTTON_X),
    pad(Control::MenuSpace, SDL_CONTROLLER_BUTTON_Y),
    pad(Control::MenuDone, SDL_CONTROLLER_BUTTON_START),
});

// Without it, this device could not reach every page of the menus, and leave it again.
bool is_needed(Binding binding) {
  const Control control = binding.control;
  return is_offered(binding) && binding.scheme != Scheme::RightKeys &&
         (control == Control::Pause || control == Control::MenuDone ||
          (control >= Control::MenuUp && control <= Control::MenuBack));
}

bool are_of_use_at_once(Control first, Control second) {
  const Realm here = row_of(first).realm;
  const Realm there = row_of(second).realm;
  if (here == Realm::Window || there == Realm::Window) return true;
  if ((here == Realm::Menu) != (there == Realm::Menu)) return false;
  const Company a = row_of(first).company;
  const Company b = row_of(second).company;
  return a == b || a == Company::Any || b == Company::Any;
}

}  // namespace

bool is_offered(Binding binding) {
  switch (row_of(binding.control).realm) {
    case Realm::Play: return true;
    case Realm::Aim: return binding.scheme == Scheme::Pad;
    case Realm::Window: return binding.scheme == Scheme::LeftKeys;
    case Realm::Menu: break;
  }
  return binding.scheme == Scheme::Pad ||
         (binding.scheme == Scheme::LeftKeys && binding.control < Control::MenuSpace);
}

bool suits(Binding binding, Actuator actuator) {
  return actuator.kind != Actuator::Kind::MouseButton ||
         row_of(binding.control).realm == Realm::Play;
}

Bindings::Bindings() {
  for (const Default& row : kDefaults) at({row.scheme, row.control}).push_back(row.actuator);
}

const Bindings::Actuators& Bindings::of(Binding binding) const {
  return table_[static_cast<std::size_t>(binding.scheme)][index_of(binding.control)];
}

Bindings::Actuators& Bindings::at(Binding binding) {
  return table_[static_cast<std::size_t>(binding.scheme)][index_of(binding.control)];
}

std::vector<Binding> Bindings::worked_by(Actuator actuator) const {
  std::vector<Binding> found;
  for (const Scheme scheme : kSchemes) {
    for (const ControlRow& row : kControls) {
      const Binding binding{scheme, row.control};
      if (std::ranges::count(of(binding), actuator) > 0) found.push_back(binding);
    }
  }
  return found;
}

std::optional<Control> Bindings::control_in(Realm realm, Actuator actuator) const {
  for (const Binding binding : worked_by(actuator)) {
    if (row_of(binding.control).realm == realm) return binding.control;
  }
  return std::nullopt;
}

Labels Bindings::labels(Scheme scheme, SDL_GameControllerType make) const {
  Labels labels;
  for (const ControlRow& row : kControls) {
    const Actuators& actuators = of({scheme, row.control});
    if (actuators.empty() || row.realm > Realm::Aim) continue;
    labels[row.control] = label_of(actuators.front(), make);
  }
  return labels;
}

Result<std::vector<Binding>> Bindings::bind(Binding binding, std::size_t slot, Actuator actuator) {
  if (!suits(binding, actuator)) return fail("That takes a key: the mouse points and clicks.");
  Bindings changed = *this;
  Actuators& own = changed.at(binding);
  std::optional<Actuator> freed;
  if (const auto same = std::ranges::find(own, actuator); same != own.end()) {
    std::swap(*same, own[std::min(slot, own.size() - 1)]);
  } else if (slot < own.size()) {
    freed = std::exchange(own[slot], actuator);
  } else {
    own.push_back(actuator);
  }

  const std::vector<Binding> losers = changed.rivals(binding, actuator);
  for (const Binding loser : losers) {
    Actuators& theirs = changed.at(loser);
    if (freed && suits(loser, *freed) && changed.rivals(loser, *freed).empty() &&
        std::ranges::count(theirs, *freed) == 0) {
      std::ranges::replace(theirs, actuator, *freed);
    } else {
      std::erase(theirs, actuator);
    }
  }
  if (const auto adopted = adopt(changed); !adopted) return fail(adopted.error());
  return losers;
}

Result<> Bindings::clear(Binding binding, std::size_t slot) {
  if (slot >= of(binding).size()) return {};
  Bindings changed = *this;
  std::erase(changed.at(binding), of(binding)[slot]);
  return adopt(changed);
}

std::vector<Binding> Bindings::assign(Binding binding, const Actuators& actuators) {
  std::vector<Binding> losers;
  for (const Actuator actuator : actuators) {
    for (const Binding loser : rivals(binding, actuator)) {
      std::erase(at(loser), actuator);
      losers.push_back(loser);
    }
  }
  at(binding) = actuators;
  return losers;
}

void Bindings::reset(Scheme scheme) {
  const Bindings defaults;
  for (const ControlRow& row : kControls) {
    assign({scheme, row.control}, defaults.of({scheme, row.control}));
  }
  mend();
}

void Bindings::mend() {
  // No default takes from another, so this ends.
  while (const std::optional<Binding> lost = first_lost()) {
    assign(*lost, Bindings{}.of(*lost));
  }
}

std::optional<Binding> Bindings::first_lost() const {
  for (const Scheme scheme : kSchemes) {
    for (const ControlRow& row : kControls) {
      const Binding binding{scheme, row.control};
      if (is_needed(binding) && of(binding).empty()) return binding;
    }
  }
  return std::nullopt;
}

std::vector<Binding> Bindings::rivals(Binding binding, Actuator actuator) const {
  std::vector<Binding> found = worked_by(actuator);
  std::erase_if(found, [&](Binding holder) {
    return holder == binding || !are_of_use_at_once(holder.control, binding.control);
  });
  return found;
}

Result<> Bindings::adopt(const Bindings& changed) {
  if (const std::optional<Binding> lost = changed.first_lost()) {
    return fail("The menus need “" + std::string{row_of(lost->control).title} +
                "”. Give it another " + (lost->scheme == Scheme::Pad ? "button" : "key") +
                " first.");
  }
  *this = changed;
  return {};
}

}  // namespace handfast::input
