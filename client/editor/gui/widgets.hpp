#pragma once

#include <SDL_keycode.h>
#include <imgui.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "client/editor/gui/theme.hpp"

// Small pieces that every panel uses. They take std::string, and never read it as a format.

// In the global namespace, where lookup finds them for an ImVec2.
inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float scale) { return {a.x * scale, a.y * scale}; }

namespace handfast::editor {

[[nodiscard]] ImVec2 whole(ImVec2 spot);
[[nodiscard]] float distance(ImVec2 a, ImVec2 b);
[[nodiscard]] float distance_to_line(ImVec2 point, ImVec2 from, ImVec2 to);

// Where this frame's controls are, by name, for --print-state.
using Spots = std::map<std::string, ImVec2, std::less<>>;
// Until it is called again. With null, nothing is noted.
void note_spots_in(Spots* spots);
void note_spot(std::string_view name, ImVec2 where);
// The middle of the last item, if that is in sight.
void note_item(std::string_view name);

struct Shortcut {
  static constexpr std::uint8_t kCtrl = 1;
  static constexpr std::uint8_t kShift = 2;

  SDL_Keycode key = SDLK_UNKNOWN;
  std::uint8_t with = 0;

  // Never while a dialog or a menu is open. While text is typed, only Save and Quit are.
  [[nodiscard]] bool is_pressed(bool repeats = false) const;
  [[nodiscard]] std::string text() const;
};

// With at most two decimals, and none that are 0.
[[nodiscard]] std::string short_number(double value);
// "wired_to" becomes "Wired to".
[[nodiscard]] std::string in_words(std::string_view name);
// An error's message, with a capital unless it begins with a name.
[[nodiscard]] std::string as_sentence(std::string message);
// Whether `text` holds `part`, in any case of ASCII letters.
[[nodiscard]] bool mentions(std::string_view text, std::string_view part);

void text(std::string_view words, ImU32 colour = ink::kText);
void paragraph(std::string_view words, ImU32 colour = ink::kDim);
void heading(std::string_view words);
// For the last item, once the pointer has rested on it.
void tooltip(std::string_view words, std::string_view keys = {});

// These note their spot, by their label or else by `name`.
bool button(const std::string& label, std::string_view help = {}, ImVec2 size = {});
bool main_button(const std::string& label, std::string_view help = {}, ImVec2 size = {});
bool toggle(std::string_view name, const std::string& label, bool is_on, ImVec2 size = {});
bool menu_item(const std::string& label, bool is_enabled = true);
// A row of a list. Its label is shown as it is, even with "##" in it.
bool list_row(std::string_view name, std::string_view label, bool is_chosen,
              ImU32 colour = ink::kText);

// Whether an edit comes from dragging its control, and not from a press that ends some typing.
[[nodiscard]] bool is_control_dragged();

// Starts a row of a form: the label, and then room for one control of the remaining width.
void form_row(std::string_view label, std::string_view help = {}, ImU32 colour = ink::kDim);
// Writes to `value` as it is typed.
void text_input(const std::string& name, std::string& value, const char* hint = "");
// Shows `value`, and writes to it only when an edit is finished, when it returns true.
bool text_field(const std::string& name, std::string& value, const char* hint = "");

// A window without a frame, in a fixed place. Always pair it with ImGui::End().
void begin_pane(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags = 0);

}  // namespace handfast::editor
