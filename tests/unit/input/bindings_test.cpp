#include "client/input/bindings.hpp"

#include <set>

#include "client/input/menu_input.hpp"
#include "tests/unit/input/devices.hpp"

namespace handfast::input {
namespace {

using Actuators = Bindings::Actuators;

constexpr Binding kJump{Scheme::LeftKeys, Control::Jump};
constexpr Binding kThrow{Scheme::LeftKeys, Control::Throw};
constexpr Binding kPadsMenu{Scheme::Pad, Control::Pause};
constexpr Actuator kSpace = keyboard_key(SDL_SCANCODE_SPACE);
constexpr Actuator kF = keyboard_key(SDL_SCANCODE_F);
constexpr Actuator kStart = pad_button(SDL_CONTROLLER_BUTTON_START);

class Rebinding : public test::WithSdl {
 protected:
  Bindings bindings;
};

TEST_F(Rebinding, ControlsThatAreOfUseAtOnceHaveLabelsOfTheirOwn) {
  for (const Labels& labels :
       {bindings.labels(Scheme::LeftKeys), bindings.labels(Scheme::RightKeys),
        bindings.labels(Scheme::Pad), bindings.labels(Scheme::Pad, SDL_CONTROLLER_TYPE_PS4),
        bindings.labels(Scheme::Pad, SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO)}) {
    for (const Company absent : {Company::Alone, Company::Together}) {
      std::set<std::string> seen;
      for (const ControlRow& row : kControls) {
        const std::string& label = labels[row.control];
        EXPECT_TRUE(row.control > Control::CyclePotion || !label.empty()) << row.key;
        if (row.company == absent || label.empty()) continue;
        EXPECT_TRUE(seen.insert(label).second) << row.key;
      }
    }
  }
}

TEST_F(Rebinding, AKeyThatIsTakenIsExchanged) {
  EXPECT_EQ(bindings.bind(kJump, 0, kF).value(), std::vector{kThrow});
  EXPECT_EQ(bindings.of(kJump), Actuators{kF});
  EXPECT_EQ(bindings.of(kThrow), Actuators{kSpace});
}

TEST_F(Rebinding, ASecondKeyIsAddedAndMayLeaveAnotherControlWithNone) {
  ASSERT_TRUE(bindings.bind(kJump, 1, kF));
  EXPECT_EQ(bindings.of(kJump), (Actuators{kSpace, kF}));
  EXPECT_EQ(bindings.of(kThrow), Actuators{});
  ASSERT_TRUE(bindings.bind(kJump, 0, kF));
  EXPECT_EQ(bindings.of(kJump), (Actuators{kF, kSpace}));
  ASSERT_TRUE(bindings.clear(kJump, 0));
  EXPECT_EQ(bindings.of(kJump), Actuators{kSpace});
}

TEST_F(Rebinding, TheTwoSidesOfTheKeyboardNeverShareAKey) {
  const Binding their_jump{Scheme::RightKeys, Control::Jump};
  const Binding choose{Scheme::LeftKeys, Control::MenuChoose};
  ASSERT_TRUE(bindings.bind(their_jump, 0, kSpace));
  EXPECT_EQ(bindings.worked_by(kSpace), (std::vector{choose, their_jump}));
  bindings.reset(Scheme::LeftKeys);
  EXPECT_EQ(bindings.worked_by(kSpace), (std::vector{kJump, choose}));
}

TEST_F(Rebinding, NobodyIsLockedOutOfTheMenu) {
  EXPECT_FALSE(bindings.bind(kJump, 1, keyboard_key(SDL_SCANCODE_ESCAPE)));
  EXPECT_FALSE(bindings.clear({Scheme::LeftKeys, Control::MenuBack}, 0));
  EXPECT_FALSE(
      bindings.bind({Scheme::LeftKeys, Control::MenuBack}, 0, mouse_button(SDL_BUTTON_LEFT)));
  EXPECT_FALSE(
      bindings.bind({Scheme::Pad, Control::MenuErase}, 1, pad_button(SDL_CONTROLLER_BUTTON_A)));
  EXPECT_FALSE(bindings.clear(kPadsMenu, 0));
  EXPECT_FALSE(bindings.bind({Scheme::Pad, Control::Jump}, 1, kStart));
  EXPECT_EQ(bindings, Bindings{});
  ASSERT_TRUE(bindings.bind({Scheme::Pad, Control::Jump}, 0, kStart));
  EXPECT_EQ(bindings.of(kPadsMenu), Actuators{pad_button(SDL_CONTROLLER_BUTTON_A)});
}

TEST_F(Rebinding, WhatAFileTakesFromTheMenusIsGivenBack) {
  const Binding choose{Scheme::LeftKeys, Control::MenuChoose};
  const Binding back{Scheme::LeftKeys, Control::MenuBack};
  bindings.assign(back, {kSpace});
  bindings.assign(choose, {});
  bindings.mend();
  EXPECT_EQ(bindings, Bindings{});
}

TEST_F(Rebinding, TheWindowsKeysMoveAndShareWithNothing) {
  const Actuator f1 = keyboard_key(SDL_SCANCODE_F1);
  ASSERT_TRUE(bindings.bind({Scheme::LeftKeys, Control::ShowControls}, 0, kSpace));
  EXPECT_EQ(bindings.worked_by(kSpace).size(), 1);
  EXPECT_EQ(bindings.of(kJump), Actuators{f1});
  const SDL_Event space = test::key_event(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
  EXPECT_EQ(window_control_of(space, bindings, false), Control::ShowControls);
  EXPECT_EQ(window_control_of(space, bindings, true), std::nullopt);
  EXPECT_EQ(window_control_of(test::key_event(SDL_KEYDOWN, SDL_SCANCODE_F1), bindings, false),
            std::nullopt);
}

TEST_F(Rebinding, EveryActuatorIsFoundAgainByItsName) {
  Actuators all{pad_trigger(SDL_CONTROLLER_AXIS_TRIGGERLEFT), mouse_button(1), mouse_button(9),
                pad_stick(SDL_CONTROLLER_AXIS_LEFTX, -1), pad_stick(SDL_CONTROLLER_AXIS_RIGHTY, 1)};
  for (int code = SDL_SCANCODE_A; code <= SDL_SCANCODE_RGUI; ++code) {
    all.push_back(keyboard_key(static_cast<SDL_Scancode>(code)));
  }
  for (int code = 0; code < SDL_CONTROLLER_BUTTON_MAX; ++code) all.push_back(pad_button(code));
  for (const Actuator actuator : all) {
    EXPECT_EQ(actuator_named(name_of(actuator), actuator.is_on_pad()), actuator)
        << name_of(actuator);
  }
  EXPECT_EQ(actuator_named(" sPACE ", false), kSpace);
  EXPECT_EQ(actuator_named("", false), std::nullopt);
}

}  // namespace
}  // namespace handfast::input
