#include "tests/bench/crowd/fidget.hpp"

#include "common/base/time.hpp"

namespace handfast {

Intent Fidget::next() {
  intent_.tapped = 0;
  if (random_.between(1, kTicksPerSecond) <= kChangesPerSecond) change();
  return intent_;
}

// Every branch gives another input, so that the rate is what it says.
void Fidget::change() {
  const int choice = random_.between(0, 99);
  if (choice < 20) {
    intent_.stick.x = static_cast<std::int8_t>(-intent_.stick.x);
  } else if (choice < 70) {
    intent_.held ^= bit(Button::Jump);
  } else if (choice < 80) {
    intent_.held ^= bit(Button::Hand);
  } else if (choice < 90) {
    intent_.held ^= bit(Button::Tool);
  } else {
    intent_.tapped = bit(choice < 95 ? Button::Throw : Button::Use);
  }
}

}  // namespace handfast
