#pragma once

#include <SDL.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>

// Keyboards, mice and pads that nobody is holding.

namespace handfast::test {

inline SDL_Event key_event(SDL_EventType type, SDL_Scancode key) {
  SDL_Event event{};
  event.type = type;
  event.key.keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)};
  return event;
}

inline SDL_Event text_event(const std::string& text) {
  SDL_Event event{};
  event.type = SDL_TEXTINPUT;
  SDL_strlcpy(event.text.text, text.c_str(), sizeof event.text.text);
  return event;
}

inline SDL_Event click_event(SDL_EventType type, Uint8 button, int x = 0, int y = 0) {
  SDL_Event event{};
  event.button = {.type = type, .button = button, .x = x, .y = y};
  return event;
}

// Plugged in for as long as it lives. Pads with different names are of different models.
class VirtualPad {
 public:
  explicit VirtualPad(const char* name = "Pad") {
    SDL_VirtualJoystickDesc description{};
    description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    description.naxes = SDL_CONTROLLER_AXIS_MAX;
    description.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
    description.name = name;
    description.userdata = this;
    description.Rumble = [](void* pad, Uint16 heavy, Uint16 /*light*/) {
      static_cast<VirtualPad*>(pad)->heavy_motor_ = heavy;
      return 0;
    };
    stick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    lean(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;

  ~VirtualPad() {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_JoystickGetDeviceInstanceID(index) != SDL_JoystickInstanceID(stick_)) continue;
      SDL_JoystickDetachVirtual(index);
      break;
    }
    SDL_JoystickClose(stick_);
  }

  // SDL sees these when events are next polled.
  void set(SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(stick_, button, down ? SDL_PRESSED : SDL_RELEASED);
  }
  void lean(SDL_GameControllerAxis axis, Sint16 value) {
    SDL_JoystickSetVirtualAxis(stick_, axis, value);
  }

  [[nodiscard]] int heavy_motor() const { return heavy_motor_; }

 private:
  SDL_Joystick* stick_ = nullptr;
  int heavy_motor_ = 0;
};

// SDL without a display.
class WithSdl : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    ASSERT_EQ(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
  }
  static void TearDownTestSuite() { SDL_Quit(); }

  // Hands on the events of virtual pads alone: the machine may have real ones.
  static void poll(const std::function<void(const SDL_Event&)>& handle) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const bool real = event.type == SDL_CONTROLLERDEVICEADDED &&
                        SDL_JoystickIsVirtual(event.cdevice.which) == SDL_FALSE;
      if (!real) handle(event);
    }
  }
};

}  // namespace handfast::test
