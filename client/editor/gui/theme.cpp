#include "client/editor/gui/theme.hpp"

#include <initializer_list>

namespace handfast::editor {
namespace {

void paint(ImU32 colour, std::initializer_list<ImGuiCol> parts) {
  for (const ImGuiCol part : parts) {
    ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  }
}

}  // namespace

void apply_theme() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {5, 4};
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
  style.ScrollbarSize = 11;
  style.GrabMinSize = 9;
  style.DisabledAlpha = 0.4F;

  using namespace ink;
  paint(kText, {ImGuiCol_Text});
  paint(kDim, {ImGuiCol_TextDisabled});
  paint(kPanel, {ImGuiCol_WindowBg});
  paint(rgb(0x282B45), {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed});
  paint(kField, {ImGuiCol_FrameBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab});
  paint(kRaised, {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                  ImGuiCol_Separator, ImGuiCol_ResizeGrip, ImGuiCol_TitleBgActive});
  paint(kHover, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered,
                 ImGuiCol_TabActive, ImGuiCol_ScrollbarGrab, ImGuiCol_Border});
  paint(rgb(0x5A62A0), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab,
                        ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  paint(kAccent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget,
                  ImGuiCol_ResizeGripHovered, ImGuiCol_ResizeGripActive, ImGuiCol_NavHighlight});
  paint(faded(kAccent, 0.35F), {ImGuiCol_TextSelectedBg});
  paint(faded(kVoid, 0.6F), {ImGuiCol_ModalWindowDimBg});
  paint(0, {ImGuiCol_ScrollbarBg});
}

}  // namespace handfast::editor
