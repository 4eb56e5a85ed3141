#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace handfast::input {

// What a key or a pad's button can be bound to.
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
  Respawn,
  Swap
};
constexpr std::size_t kControlCount = static_cast<std::size_t>(Control::Swap) + 1;

// What is printed on the keys or buttons that one player is using.
class Labels {
 public:
  [[nodiscard]] std::string& operator[](Control control) {
    return texts_[static_cast<std::size_t>(control)];
  }
  [[nodiscard]] const std::string& operator[](Control control) const {
    return texts_[static_cast<std::size_t>(control)];
  }

 private:
  std::array<std::string, kControlCount> texts_;
};

}  // namespace handfast::input
