#include "client/editor/gui/widgets.hpp"

#include <SDL_keyboard.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <utility>

#include "client/editor/gui/gui.hpp"

namespace handfast::editor {
namespace {

constexpr float kLabelWidth = 110;
constexpr float kTooltipWidth = 320;
constexpr float kTooltipAfterSeconds = 0.19F;

Spots* spots_of_frame() { return static_cast<Spots*>(ImGui::GetIO().UserData); }

char lower(char letter) {
  return static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
}

bool filled_button(const std::string& label, ImU32 fill, ImVec2 size) {
  ImGui::PushStyleColor(ImGuiCol_Button, fill);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, faded(fill, 0.85F));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, faded(fill, 0.7F));
  ImGui::PushStyleColor(ImGuiCol_Text, ink::kVoid);
  const bool pressed = ImGui::Button(label.c_str(), size);
  ImGui::PopStyleColor(4);
  return pressed;
}

}  // namespace

ImVec2 whole(ImVec2 spot) { return {std::round(spot.x), std::round(spot.y)}; }

float distance(ImVec2 a, ImVec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

float distance_to_line(ImVec2 point, ImVec2 from, ImVec2 to) {
  if (distance(from, to) == 0) return distance(point, from);
  return distance(point, ImLineClosestPoint(from, to, point));
}

void note_spots_in(Spots* spots) { ImGui::GetIO().UserData = spots; }

void note_spot(std::string_view name, ImVec2 where) {
  if (Spots* spots = spots_of_frame()) spots->insert_or_assign(std::string{name}, where);
}

void note_item(std::string_view name) {
  const ImVec2 middle = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F;
  const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
  // A window that sizes itself is hidden, and elsewhere, on its first frame.
  if (!window.Hidden && window.ClipRect.Contains(middle)) note_spot(name, middle);
}

bool Shortcut::is_pressed(bool repeats) const {
  const ImGuiIO& io = ImGui::GetIO();
  const bool ends_typing = with == kCtrl && (key == SDLK_s || key == SDLK_q);
  if (key == SDLK_UNKNOWN || (io.WantTextInput && !ends_typing)) return false;
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return false;
  return io.KeyCtrl == ((with & kCtrl) != 0) && io.KeyShift == ((with & kShift) != 0) &&
         ImGui::IsKeyPressed(SDL_GetScancodeFromKey(key), repeats);
}

std::string Shortcut::text() const {
  if (key == SDLK_UNKNOWN) return {};
  return std::string{(with & kCtrl) != 0 ? "Ctrl+" : ""} + ((with & kShift) != 0 ? "Shift+" : "") +
         SDL_GetKeyName(key);
}

std::string short_number(double value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.10g", std::round(value * 100) / 100 + 0.0);
  return digits.data();
}

std::string in_words(std::string_view name) {
  std::string words{name};
  std::ranges::replace(words, '_', ' ');
  if (!words.empty()) {
    words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  }
  return words;
}

std::string as_sentence(std::string message) {
  const std::string first_word = message.substr(0, message.find(' '));
  if (first_word.find_first_of("/._:") == std::string::npos) {
    message.replace(0, first_word.size(), in_words(first_word));
  }
  return message;
}

bool mentions(std::string_view text, std::string_view part) {
  return part.empty() || !std::ranges::search(text, part, {}, lower, lower).empty();
}

void text(std::string_view words, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 colour) {
  ImGui::PushTextWrapPos();
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
  ImGui::Spacing();
  ImGui::PushFont(small_font());
  std::string capitals{words};
  for (char& letter : capitals) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  text(capitals, ink::kRoad);
  ImGui::PopFont();
  const ImVec2 from{ImGui::GetItemRectMax().x + 8,
                    std::floor((ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2)};
  const float right = ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x;
  ImGui::GetWindowDrawList()->AddLine(from, {right, from.y}, ink::kRaised);
}

void tooltip(std::string_view words, std::string_view keys) {
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  if (ImGui::IsAnyMouseDown()) return;
  const bool has_id = ImGui::GetItemID() != 0;
  if (has_id && ImGui::GetCurrentContext()->HoveredIdTimer < kTooltipAfterSeconds) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(kTooltipWidth);
  text(words);
  if (!keys.empty()) text(keys, ink::kAccent);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool button(const std::string& label, std::string_view help, ImVec2 size) {
  const bool pressed = ImGui::Button(label.c_str(), size);
  note_item(label);
  tooltip(help);
  return pressed;
}

bool main_button(const std::string& label, std::string_view help, ImVec2 size) {
  const bool pressed = filled_button(label, ink::kAccent, size);
  note_item(label);
  tooltip(help);
  return pressed;
}

bool toggle(std::string_view name, const std::string& label, bool is_on, ImVec2 size) {
  const bool pressed =
      is_on ? filled_button(label, ink::kAccent, size) : ImGui::Button(label.c_str(), size);
  note_item(name);
  return pressed;
}

bool menu_item(const std::string& label, bool is_enabled) {
  const bool chosen = ImGui::MenuItem(label.c_str(), nullptr, false, is_enabled);
  note_item(label);
  return chosen;
}

bool list_row(std::string_view name, std::string_view label, bool is_chosen, ImU32 colour) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushID(name.data(), name.data() + name.size());
  const bool pressed = ImGui::Selectable("##row", is_chosen, ImGuiSelectableFlags_AllowDoubleClick);
  ImGui::PopID();
  ImGui::GetWindowDrawList()->AddText(corner, colour, label.data(), label.data() + label.size());
  note_item(name);
  return pressed;
}

bool is_control_dragged() {
  return ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

void form_row(std::string_view label, std::string_view help, ImU32 colour) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(label, colour);
  tooltip(help);
  const float label_end = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x;
  ImGui::SameLine(std::max(left + kLabelWidth, label_end + 6));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void text_input(const std::string& name, std::string& value, const char* hint) {
  ImGui::InputTextWithHint(("##" + name).c_str(), hint, &value, ImGuiInputTextFlags_AutoSelectAll);
  note_item(name);
}

bool text_field(const std::string& name, std::string& value, const char* hint) {
  // Dear ImGui hands the text back only while the field is active, and not as it is left.
  static std::map<ImGuiID, std::string> typed;
  std::string shown = value;
  text_input(name, shown, hint);
  const ImGuiID id = ImGui::GetItemID();
  if (ImGui::IsItemActive()) {
    typed[id] = shown;
    return false;
  }
  auto finished = typed.extract(id);
  if (!finished || !ImGui::IsItemDeactivatedAfterEdit()) return false;
  if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) return false;
  return std::exchange(value, finished.mapped()) != finished.mapped();
}

void begin_pane(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(3);
}

}  // namespace handfast::editor
