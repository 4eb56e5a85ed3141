#include "client/editor/editor.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <system_error>
#include <utility>

#include "client/editor/panels/status_line.hpp"
#include "client/editor/panels/swatches.hpp"
#include "client/editor/panels/toolbar.hpp"
#include "common/os/clock.hpp"

namespace handfast::editor {
namespace {

namespace fs = std::filesystem;

// Dear ImGui lays a new window out on one pass, and shows it on the next.
constexpr int kPassesAfterPress = 3;
constexpr int kMostPasses = 24;
constexpr Micros kTooltipAfter = kMicrosPerSecond * 2 / 5;

bool is_key(const SDL_Event& event, SDL_Keycode key) {
  return event.type == SDL_KEYDOWN && event.key.repeat == 0 && event.key.keysym.sym == key;
}

void clear_window(app::Size pixels) {
  const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(ink::kVoid);
  glViewport(0, 0, pixels.width, pixels.height);
  glClearColor(colour.x, colour.y, colour.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void show_banner(bool is_recording) {
  const char* words = is_recording ? "● Recording     Tab swaps runners     F5 finishes"
                                   : "Tab swaps runners     F5 returns to the editor";
  const ImVec2 size = ImGui::CalcTextSize(words);
  const ImVec2 corner{std::floor((ImGui::GetIO().DisplaySize.x - size.x) / 2), 8};
  ImDrawList& draw = *ImGui::GetForegroundDrawList();
  draw.AddRectFilled(corner - ImVec2{12, 14}, corner + size + ImVec2{12, 7},
                     faded(ink::kVoid, 0.8F), 6);
  draw.AddText(corner, is_recording ? ink::kFault : ink::kText, words);
}

}  // namespace

Editor::Editor(std::unique_ptr<Gui> gui, render::Quality quality)
    : gui_{std::move(gui)}, worlds_{desk_, palettes_, quality}, trial_{quality} {
  desk_.hand = desk_.last_tile = first_swatch();
  palettes_.recover(desk_);
}

Result<> Editor::open(const fs::path& path) {
  std::error_code ignored;
  const bool is_vacant = !fs::exists(path, ignored) ||
                         (fs::is_directory(path, ignored) && fs::is_empty(path, ignored));
  if (is_vacant && !path.has_extension()) {
    worlds_.ask_for_new(fs::absolute(path, ignored));
    return {};
  }
  return worlds_.open(path).map([this] { worlds_.settle(); });
}

void Editor::take(const SDL_Event& event, app::Size points) {
  frames_owed_ = std::max(frames_owed_, event.type == SDL_MOUSEMOTION ? 1 : kPassesAfterPress);
  stirred_at_ = os::now();
  if (is_key(event, SDLK_PAUSE)) ++pauses_;
  const bool is_leaving = event.type == SDL_QUIT || is_key(event, SDLK_F5) ||
                          is_key(event, SDLK_F6) || is_key(event, SDLK_ESCAPE);
  if (!trial_.is_running()) {
    gui_->take(event);
  } else if (is_leaving) {
    end_trial();
  } else {
    trial_.handle(event, points);
  }
  if (event.type == SDL_QUIT) is_closing_ = true;
}

bool Editor::wants_frame() {
  worlds_.settle();
  if (palettes_.keep_unsaved(desk_)) frames_owed_ = kPassesAfterPress;
  if (trial_.is_running()) return true;
  Workspace* open = workspace();
  const bool has_rested = os::now() - stirred_at_ >= kTooltipAfter;
  if (has_rested && drawn_at_ - stirred_at_ < kTooltipAfter && ImGui::IsAnyItemHovered()) {
    frames_owed_ = kPassesAfterPress;
  }
  if (open != nullptr && open->safekeeping().update()) frames_owed_ = kPassesAfterPress;
  return frames_owed_ > 0 || ImGui::IsAnyMouseDown() || had_notice_ != is_fresh(desk_.notice) ||
         (open != nullptr && open->is_stirring());
}

void Editor::draw(app::Size points, app::Size pixels) {
  // Each press takes a pass of its own, but only the last pass is painted.
  for (int pass = 1;; ++pass) {
    const Micros now = os::now();
    const Micros elapsed = now - std::exchange(drawn_at_, now);
    spots_.clear();
    note_spots_in(is_reporting_ ? &spots_ : nullptr);
    gui_->begin(points, pixels, static_cast<float>(elapsed) / kMicrosPerSecond);
    if (trial_.is_running()) {
      run_trial(points, pixels);
      break;
    }
    if (!gui_->has_waiting_input()) frames_owed_ = std::max(frames_owed_ - 1, 0);
    show_panels();
    if ((frames_owed_ == 0 && !trial_.is_running()) || pass >= kMostPasses) {
      clear_window(pixels);
      break;
    }
    ImGui::EndFrame();
    worlds_.settle();
  }
  had_notice_ = is_fresh(desk_.notice);
  gui_->end();
}

std::string Editor::title() const {
  Workspace* open = workspace();
  if (open == nullptr) return "Handfast editor";
  const edit::Project& project = open->studio().project;
  const fs::path name = project.has_plan() ? project.folder() : project.main_file();
  return (open->safekeeping().has_unsaved_work() ? "● " : "") + name.filename().string() +
         " – Handfast editor";
}

void Editor::show_panels() {
  Workspace* open = workspace();
  if (open != nullptr) open->studio().refresh();
  desk_.hint.clear();
  const Actions actions = list_actions();
  const Action* chosen = show_menus(actions);
  if (chosen == nullptr) chosen = pressed_action(actions);
  // Whatever is being typed is finished first, so that it is saved or asked about.
  if ((chosen != nullptr || is_closing_) && ImGui::GetIO().WantTextInput) ImGui::ClearActiveID();

  const float top = ImGui::GetFrameHeight();
  const float bottom = ImGui::GetIO().DisplaySize.y - kStatusHeight;
  if (open == nullptr) {
    worlds_.show_welcome(top, bottom);
  } else if (const Action* clicked = open->show(top, bottom, palettes_, actions)) {
    chosen = clicked;
  }
  show_status_line(desk_, open);
  show_carried(desk_);
  desk_.dialogs.show();
  if (chosen != nullptr) chosen->run();
  if (std::exchange(is_closing_, false)) worlds_.ask_to_quit();
}

Actions Editor::list_actions() {
  Actions actions;
  worlds_.add_actions(actions);
  actions.push_back(
      {"Help", "Mouse and keys", {SDLK_F1}, [this] { desk_.dialogs.ask(help_dialog()); }});
  Workspace* open = workspace();
  if (open == nullptr) return actions;

  Studio& studio = open->studio();
  add_edit_actions(actions, studio);
  add_view_actions(actions, studio);
  add_tool_actions(actions, studio);
  // clang-format off
  actions.insert(actions.end(), {
    {"Palettes", "New palette", {SDLK_p, Shortcut::kCtrl}, [this] { palettes_.add_empty(); }},
    {"Palettes", "Open a palette…", {}, [this] { palettes_.ask_to_open(desk_); }},
    {"Play", "Play from the cursor", {SDLK_F5}, [this] { begin_trial(false); }},
    {"Play", "Record a route", {SDLK_F6}, [this] { begin_trial(true); }},
    {.menu = "Play", .label = "Next fault", .shortcut = {SDLK_F8},
     .run = [open] { open->problems().jump_to_next(open->studio()); },
     .is_enabled = !studio.compiled().problems.empty(), .starts_group = true}});
  // clang-format on
  return actions;
}

const Action* Editor::show_menus(const Actions& actions) {
  const Action* chosen = nullptr;
  if (!ImGui::BeginMainMenuBar()) return chosen;
  for (const std::string menu : {"File", "Edit", "View", "Overlays", "Palettes", "Play", "Help"}) {
    const bool has_items = std::ranges::count(actions, menu, &Action::menu) > 0;
    if (!ImGui::BeginMenu(menu.c_str(), has_items)) {
      note_item("menu " + menu);
      continue;
    }
    chosen = show_menu_items(actions, menu);
    if (menu == "Palettes") palettes_.show_menu(desk_);
    ImGui::EndMenu();
  }
  ImGui::EndMainMenuBar();
  return chosen;
}

void Editor::begin_trial(bool records) {
  Studio& studio = workspace()->studio();
  Point from = studio.focus();
  if (studio.side == Side::Street && studio.street_view.is_hovered()) {
    from = studio.street_view.pointer();
  } else if (studio.side == Side::Plan && studio.plan_view.is_hovered()) {
    const auto spots = edit::streets_near(studio.project, studio.plan_view.pointer());
    if (!spots.empty()) {
      studio.choose_street(spots.front().street);
      from = studio.origin() + Point{spots.front().x, 0};
    }
  }
  if (desk_.attempt(records ? trial_.record(studio, from) : trial_.play(studio, from))) {
    gui_->release_all();
  }
}

void Editor::run_trial(app::Size points, app::Size pixels) {
  const Result<bool> goes_on = trial_.run_frame(points, pixels);
  if (desk_.attempt(goes_on) && *goes_on) return show_banner(trial_.is_recording());
  end_trial();
}

void Editor::end_trial() {
  trial_.stop(workspace()->studio());
  frames_owed_ = kPassesAfterPress;
}

}  // namespace handfast::editor
