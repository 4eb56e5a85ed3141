#include "client/editor/gui/gui.hpp"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>

#include <algorithm>
#include <cfloat>
#include <iterator>
#include <string>
#include <utility>

#include "client/editor/gui/theme.hpp"
#include "client/ui/typeface.hpp"

namespace handfast::editor {
namespace {

constexpr std::array kFontSizes{15.0F, 12.5F, 21.0F};

// Latin, Greek, Cyrillic, punctuation, and the symbols that serve as icons.
constexpr std::array<ImWchar, 13> kLetters{0x0020, 0x024F, 0x0370, 0x052F, 0x2010, 0x203A, 0x2190,
                                           0x22FF, 0x2300, 0x2328, 0x2580, 0x27BF, 0};

constexpr std::array<std::pair<ImGuiKey, SDL_Keycode>, 22> kKeys{{
    {ImGuiKey_Tab, SDLK_TAB},
    {ImGuiKey_LeftArrow, SDLK_LEFT},
    {ImGuiKey_RightArrow, SDLK_RIGHT},
    {ImGuiKey_UpArrow, SDLK_UP},
    {ImGuiKey_DownArrow, SDLK_DOWN},
    {ImGuiKey_PageUp, SDLK_PAGEUP},
    {ImGuiKey_PageDown, SDLK_PAGEDOWN},
    {ImGuiKey_Home, SDLK_HOME},
    {ImGuiKey_End, SDLK_END},
    {ImGuiKey_Insert, SDLK_INSERT},
    {ImGuiKey_Delete, SDLK_DELETE},
    {ImGuiKey_Backspace, SDLK_BACKSPACE},
    {ImGuiKey_Space, SDLK_SPACE},
    {ImGuiKey_Enter, SDLK_RETURN},
    {ImGuiKey_Escape, SDLK_ESCAPE},
    {ImGuiKey_KeyPadEnter, SDLK_KP_ENTER},
    {ImGuiKey_A, SDLK_a},
    {ImGuiKey_C, SDLK_c},
    {ImGuiKey_V, SDLK_v},
    {ImGuiKey_X, SDLK_x},
    {ImGuiKey_Y, SDLK_y},
    {ImGuiKey_Z, SDLK_z},
}};

// In the order of ImGuiMouseCursor.
constexpr std::array<SDL_SystemCursor, ImGuiMouseCursor_COUNT> kCursors{
    SDL_SYSTEM_CURSOR_ARROW,    SDL_SYSTEM_CURSOR_IBEAM,  SDL_SYSTEM_CURSOR_SIZEALL,
    SDL_SYSTEM_CURSOR_SIZENS,   SDL_SYSTEM_CURSOR_SIZEWE, SDL_SYSTEM_CURSOR_SIZENESW,
    SDL_SYSTEM_CURSOR_SIZENWSE, SDL_SYSTEM_CURSOR_HAND,   SDL_SYSTEM_CURSOR_NO};

const char* clipboard_text(void* /*user*/) {
  static std::string kept;  // Dear ImGui does not free what it is given
  char* text = SDL_GetClipboardText();
  kept = text;
  SDL_free(text);
  return kept.c_str();
}

bool is_press_or_release(const SDL_Event& event) {
  return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP ||
         ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.repeat == 0);
}

void apply_key(const SDL_KeyboardEvent& event, ImGuiIO& io) {
  if (event.repeat != 0) return;  // its press may have been the game's
  io.KeysDown[event.keysym.scancode] = event.type == SDL_KEYDOWN;
  io.KeyCtrl = (event.keysym.mod & KMOD_CTRL) != 0;
  io.KeyShift = (event.keysym.mod & KMOD_SHIFT) != 0;
  io.KeyAlt = (event.keysym.mod & KMOD_LALT) != 0;
}

void apply_button(const SDL_MouseButtonEvent& event, ImGuiIO& io) {
  const bool is_down = event.type == SDL_MOUSEBUTTONDOWN;
  io.MousePos = {static_cast<float>(event.x), static_cast<float>(event.y)};
  // SDL goes by the events' own times, which a slow frame does not stretch.
  io.MouseDoubleClickTime = event.clicks > 1 ? FLT_MAX : 0;
  if (event.button == SDL_BUTTON_LEFT) io.MouseDown[ImGuiMouseButton_Left] = is_down;
  if (event.button == SDL_BUTTON_RIGHT) io.MouseDown[ImGuiMouseButton_Right] = is_down;
  if (event.button == SDL_BUTTON_MIDDLE) io.MouseDown[ImGuiMouseButton_Middle] = is_down;
}

void apply(const SDL_Event& event, ImGuiIO& io) {
  switch (event.type) {
    case SDL_MOUSEMOTION:
      io.MousePos = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      break;
    case SDL_MOUSEWHEEL:
      io.MouseWheel += event.wheel.preciseY;
      io.MouseWheelH -= event.wheel.preciseX;
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: apply_button(event.button, io); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: apply_key(event.key, io); break;
    case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); break;
    default: break;
  }
}

}  // namespace

Result<std::unique_ptr<Gui>> Gui::create(float density) {
  std::optional<Bytes> font = ui::find_font("DejaVuSans.ttf");
  if (!font) return fail("DejaVu Sans is not installed; install fonts-dejavu-core");
  return std::make_unique<Gui>(std::move(*font), density);
}

Gui::Gui(Bytes font, float density) : font_{std::move(font)} {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigWindowsMoveFromTitleBarOnly = true;
  io.ConfigDragClickToInputText = true;
  io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
  io.GetClipboardTextFn = clipboard_text;
  io.SetClipboardTextFn = [](void* /*user*/, const char* text) { SDL_SetClipboardText(text); };
  for (const auto& [key, code] : kKeys) io.KeyMap[key] = SDL_GetScancodeFromKey(code);

  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  for (const float size : kFontSizes) {
    io.Fonts->AddFontFromMemoryTTF(font_.data(), static_cast<int>(font_.size()), size * density,
                                   &config, kLetters.data());
  }
  io.FontGlobalScale = 1 / density;

  apply_theme();
  std::ranges::transform(kCursors, cursors_.begin(), SDL_CreateSystemCursor);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
  for (SDL_Cursor* cursor : cursors_) SDL_FreeCursor(cursor);
}

void Gui::release_all() {
  waiting_.clear();
  ImGuiIO& io = ImGui::GetIO();
  io.ClearInputKeys();
  std::ranges::fill(io.MouseDown, false);
}

void Gui::begin(app::Size points, app::Size pixels, float seconds) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(points.width), static_cast<float>(points.height)};
  const float density = static_cast<float>(pixels.width) / std::max(io.DisplaySize.x, 1.0F);
  io.DisplayFramebufferScale = {density, density};
  // A stall must not make a tap of a key repeat.
  io.DeltaTime = std::clamp(seconds, 0.001F, 0.2F);
  // Otherwise Dear ImGui would take Tab for a way into the nearest text field.
  io.KeyMap[ImGuiKey_Tab] = io.WantTextInput ? SDL_SCANCODE_TAB : -1;
  feed();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Gui::end() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  show_cursor();
}

void Gui::feed() {
  for (bool is_first = true; !waiting_.empty(); is_first = false) {
    const SDL_Event event = waiting_.front();
    const bool is_alone = is_press_or_release(event);
    if (is_alone && !is_first) return;
    waiting_.pop_front();
    apply(event, ImGui::GetIO());
    if (is_alone) return;
  }
}

void Gui::show_cursor() {
  const ImGuiMouseCursor wanted = ImGui::GetMouseCursor();
  if (wanted == ImGuiMouseCursor_None) return;
  if (cursors_[wanted] != nullptr && SDL_GetCursor() != cursors_[wanted]) {
    SDL_SetCursor(cursors_[wanted]);
  }
}

ImFont* small_font() { return ImGui::GetIO().Fonts->Fonts[1]; }
ImFont* large_font() { return ImGui::GetIO().Fonts->Fonts[2]; }

}  // namespace handfast::editor
