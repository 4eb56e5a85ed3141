#include "client/ui/screen_keyboard.hpp"

#include <array>
#include <cstdint>
#include <string_view>

#include "common/base/utf8.hpp"

namespace handfast::ui {
namespace {

struct Layer {
  const char* name;
  std::array<std::string_view, ScreenKeyboard::kRows - 1> rows;
};

// The first has all that an address needs.
constexpr std::array<Layer, 3> kLayers{{
    {"abc", {"1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:/"}},
    {"ABC", {"!?,'\"()_@&", "QWERTYUIOP", "ASDFGHJKL+", "ZXCVBNM;=~"}},
    {"àéü", {"àáâäãåæçèé", "êëìíîïñòóô", "öõøœßùúûüý", "čšžłęąğş¡¿"}},
}};

enum class Command : std::uint8_t { NextLayer, Space, Erase, Paste, Done };

Command command_at(std::size_t column) { return static_cast<Command>(column / 2); }

std::string letter_at(std::string_view row, std::size_t column) {
  std::string letters{row};
  for (std::size_t before = 0; before < column; ++before) drop_first_letter(letters);
  for (std::size_t after = column + 1; after < ScreenKeyboard::kColumns; ++after) {
    drop_last_letter(letters);
  }
  return letters;
}

}  // namespace

void ScreenKeyboard::move(input::MenuKey way) {
  const std::size_t span = span_in(chosen_.row);
  switch (way) {
    case input::MenuKey::Up: chosen_.row = (chosen_.row + kRows - 1) % kRows; break;
    case input::MenuKey::Down: chosen_.row = (chosen_.row + 1) % kRows; break;
    case input::MenuKey::Left:
      chosen_.column = (chosen_.column + kColumns - span) % kColumns;
      break;
    case input::MenuKey::Right: chosen_.column = (chosen_.column + span) % kColumns; break;
    default: break;
  }
}

bool ScreenKeyboard::press(const Field& field) {
  if (chosen_.row + 1 < kRows) {
    field.type(label_of(chosen_));
    return false;
  }
  switch (command_at(chosen_.column)) {
    case Command::NextLayer: layer_ = (layer_ + 1) % kLayers.size(); break;
    case Command::Space: field.type(" "); break;
    case Command::Erase: field.erase(); break;
    case Command::Paste: field.paste(); break;
    case Command::Done: return true;
  }
  return false;
}

ScreenKeyboard::Key ScreenKeyboard::chosen() const {
  return {chosen_.row, chosen_.column - chosen_.column % span_in(chosen_.row)};
}

std::string ScreenKeyboard::label_of(Key key) const {
  if (key.row + 1 < kRows) return letter_at(kLayers[layer_].rows[key.row], key.column);
  switch (command_at(key.column)) {
    case Command::NextLayer: return kLayers[(layer_ + 1) % kLayers.size()].name;
    case Command::Space: return "Space";
    case Command::Erase: return "Erase";
    case Command::Paste: return "Paste";
    case Command::Done: break;
  }
  return "Done";
}

}  // namespace handfast::ui
