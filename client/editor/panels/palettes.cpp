#include "client/editor/panels/palettes.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <system_error>
#include <utility>

#include "client/editor/figures.hpp"
#include "client/editor/panels/swatches.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/files.hpp"
#include "common/os/folders.hpp"
#include "common/toml/toml_file.hpp"

namespace handfast::editor {
namespace {

namespace fs = std::filesystem;

constexpr float kWidth = 264;
constexpr float kHeight = 208;
constexpr float kSide = 34;
constexpr float kGap = 3;

fs::path own_folder() { return os::data_folder().value_or(".") / "palettes"; }

fs::path unused_file(std::string title) {
  std::ranges::replace(title, '/', '-');
  fs::path file = own_folder() / (title + edit::kPaletteEnding);
  std::error_code ignored;
  for (int number = 2; fs::exists(file, ignored); ++number) {
    file.replace_filename(title + " " + std::to_string(number) + edit::kPaletteEnding);
  }
  return file;
}

std::string text_in(const fs::path& file) {
  return os::read_text(file, edit::kMaxPaletteBytes).value_or("");
}

std::string details_of(const edit::Swatch& swatch) {
  std::string words = swatch.label;
  if (const edit::NewObject* object = lone_object(swatch.clip)) {
    for (const auto& [name, value] : object->settings) words += "\n" + name + ": " + value;
  }
  return words;
}

}  // namespace

Palettes::~Palettes() {
  for (Window& window : windows_) {
    Result<> kept = back_up(window);
    if (window.backup) kept = window.backup->keep_now(window.edits, window.palette);
    if (!kept) cli::report("handfast-editor", kept.error());
  }
}

void Palettes::add_empty() {
  ++opened_;
  windows_.push_back({.palette = {"Palette " + std::to_string(opened_)}, .number = opened_});
}

Result<> Palettes::open(const fs::path& file) {
  const auto open_already = std::ranges::find(windows_, file, &Window::file);
  if (open_already != windows_.end()) {
    open_already->wants_focus = true;
    return {};
  }
  return edit::load_palette(file).map([&](edit::Palette palette) {
    const bool is_shipped = std::ranges::count(edit::shipped_palettes(), file) > 0;
    windows_.push_back(
        {std::move(palette), is_shipped ? fs::path{} : file, ++opened_, text_in(file)});
  });
}

void Palettes::ask_to_open(Desk& desk) {
  desk.dialogs.ask_for_path("Open a palette", "It opens in a window of its own.", own_folder() / "",
                            {edit::kPaletteEnding}, "Open",
                            [this](const fs::path& file) { return open(file); });
}

void Palettes::show_menu(Desk& desk) {
  for (const std::vector<fs::path>& files :
       {edit::shipped_palettes(), edit::palettes_in(own_folder())}) {
    if (!files.empty()) ImGui::Separator();
    for (const fs::path& file : files) {
      ImGui::PushID(file.c_str());
      if (menu_item(in_words(file.stem().string()))) desk.attempt(open(file));
      ImGui::PopID();
    }
  }
}

void Palettes::show(Studio& studio, ImVec2 top_right) {
  Desk& desk = studio.desk;
  desk.is_over_palette = false;
  if (!desk.dialogs.is_open())
    windows_.remove_if([](const Window& each) { return each.is_closed && !each.backup; });
  int index = 0;
  for (Window& window : windows_) {
    if (window.is_closed) continue;
    constexpr int kInColumn = 2;
    const int column = index / kInColumn;
    const ImVec2 place{-(kWidth + 8) - 28 * static_cast<float>(column),
                       (kHeight + 8) * static_cast<float>(index % kInColumn)};
    ++index;
    ImGui::SetNextWindowPos(top_right + place, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize({kWidth, kHeight}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSizeConstraints({180, 110}, ImGui::GetIO().DisplaySize);
    if (std::exchange(window.wants_focus, false)) ImGui::SetNextWindowFocus();
    const std::string id = window.palette.title + "###palette" + std::to_string(window.number);
    bool stays = true;
    if (ImGui::Begin(id.c_str(), &stays,
                     window.is_unsaved() ? ImGuiWindowFlags_UnsavedDocument : 0)) {
      show_buttons(studio, window);
      show_contents(studio, window);
    }
    ImGui::End();
    if (!stays) ask_to_close(desk, window);
  }
}

void Palettes::show_buttons(Studio& studio, Window& window) {
  Desk& desk = studio.desk;
  const std::string name = "palette " + std::to_string(window.number);
  if (ImGui::SmallButton("+ Selection")) {
    if (auto clip = studio.copy_selection(); desk.attempt(clip)) {
      window.palette.swatches.push_back(swatch_of(std::move(*clip)));
      ++window.edits;
    }
  }
  note_item(name + " add");
  tooltip("Adds the selected tiles and objects, with their properties, as one swatch.");
  ImGui::SameLine();
  if (ImGui::SmallButton("Save…")) ask_to_save(desk, window);
  note_item(name + " save");
}

void Palettes::show_contents(Studio& studio, Window& window) {
  Desk& desk = studio.desk;
  std::vector<edit::Swatch>& swatches = window.palette.swatches;
  const std::string name = "palette " + std::to_string(window.number);
  const ImVec2 corner = ImGui::GetWindowPos();
  note_spot(name, corner + ImGui::GetWindowSize() - ImVec2{24, 20});
  if (swatches.empty()) paragraph("Drag tiles and objects here, from the left or from the street.");

  const float wide = std::min(std::floor((ImGui::GetContentRegionAvail().x - kGap) / 2), 130.0F);
  bool is_source = false;
  std::optional<std::size_t> removed;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {kGap, kGap});
  for (std::size_t i = 0; i < swatches.size(); ++i) {
    const ImVec2 size{lone_tile(swatches[i].clip) != nullptr ? kSide : wide, kSide};
    if (i > 0) flow_on(size.x, kGap);
    ImGui::PushID(static_cast<int>(i));
    swatch_button(studio, name + " swatch " + std::to_string(i + 1), swatches[i], size);
    is_source = is_source || ImGui::IsItemActive() || ImGui::IsItemDeactivated();
    if (ImGui::IsItemHovered()) tooltip(details_of(swatches[i]), "Right-click to rename or remove");
    if (ImGui::BeginPopupContextItem()) {
      ImGui::SetNextItemWidth(160);
      const std::string before = swatches[i].label;
      text_input("swatch label", swatches[i].label, "Label");
      if (before != swatches[i].label) ++window.edits;
      if (menu_item("Remove swatch")) removed = i;
      ImGui::EndPopup();
    }
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
  if (removed) {
    swatches.erase(swatches.begin() + static_cast<std::ptrdiff_t>(*removed));
    ++window.edits;
  }

  if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
  desk.is_over_palette = true;
  if (!desk.carried || is_source) return;
  ImGui::GetForegroundDrawList()->AddRect(corner, corner + ImGui::GetWindowSize(), ink::kAccent, 6,
                                          0, 2);
  if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left)) return;
  swatches.push_back(*desk.carried);
  ++window.edits;
}

void Palettes::ask_to_save(Desk& desk, Window& window) {
  const auto act = [&desk, &window](fs::path file) {
    if (file.extension() != edit::kPaletteEnding) file += edit::kPaletteEnding;
    const auto write = [&desk, &window, file] {
      return save(window, file).map([&] { desk.tell("Saved " + file.string()); });
    };
    return file == safe_file(window) ? write() : desk.dialogs.write_or_ask(file, write);
  };
  desk.dialogs.ask_for_path("Save the palette", "Those in this folder are in the Palettes menu.",
                            window.file.empty() ? unused_file(window.palette.title) : window.file,
                            {edit::kPaletteEnding}, "Save", act);
}

void Palettes::ask_to_close(Desk& desk, Window& window) {
  const auto close = [&window]() -> Result<> {
    window.is_closed = true;
    return {};
  };
  if (!window.is_unsaved()) return static_cast<void>(close());
  const fs::path file = safe_file(window);
  desk.dialogs.ask(
      {"Save the palette?",
       window.palette.title + " has changed. It would be saved as " + file.string(),
       {{"Save", [&window, file, close] { return save(window, file).and_then(close); }},
        {"Discard", close},
        {"Cancel"}}});
}

fs::path Palettes::safe_file(const Window& window) {
  const bool is_ours = !window.file.empty() && text_in(window.file) == window.on_disk;
  return is_ours ? window.file : unused_file(window.palette.title);
}

Result<> Palettes::save(Window& window, const fs::path& file) {
  edit::Palette palette = window.palette;
  if (file != window.file) palette.title = in_words(file.stem().string());
  return edit::save_palette(palette, file).map([&] {
    window.palette.title = palette.title;
    window.file = file;
    window.on_disk = text_in(file);
    window.saved_edits = window.edits;
  });
}

std::vector<std::string> Palettes::unsaved() const {
  std::vector<std::string> titles;
  for (const Window& window : windows_) {
    if (window.is_unsaved()) titles.push_back(window.palette.title);
  }
  return titles;
}

Result<> Palettes::save_all() {
  for (Window& window : windows_) {
    if (!window.is_unsaved()) continue;
    auto saved = save(window, safe_file(window));
    if (!saved) return saved;
  }
  return {};
}

void Palettes::close_all() {
  for (Window& window : windows_) window.is_closed = true;
}

void Palettes::recover(Desk& desk) {
  for (PaletteBackup::Ptr& backup : PaletteBackup::left_behind()) {
    Result<edit::Palette> palette = edit::load_palette(backup->file());
    if (!palette) {
      const Result<fs::path> aside = set_aside(backup->file());
      desk.refuse(palette.error().message + (aside ? "; it is now " + aside->string() : ""));
      continue;
    }
    desk.tell("The unsaved palette '" + palette->title + "' is back.");
    // With no file of its own, so that saving it cannot replace one that has changed since.
    windows_.push_back({.palette = std::move(*palette),
                        .number = ++opened_,
                        .edits = 1,
                        .backup = std::move(backup)});
  }
}

bool Palettes::keep_unsaved(Desk& desk) {
  const bool were_kept = are_kept();
  Result<> kept;
  for (Window& window : windows_) {
    if (Result<> its = back_up(window); !its) kept = std::move(its);
  }
  const bool is_new_failure = !std::exchange(has_told_of_failure_, !kept) && !kept;
  if (is_new_failure) {
    desk.refuse("an unsaved palette would not survive a crash: " + kept.error().message);
  }
  return is_new_failure || are_kept() != were_kept;
}

bool Palettes::are_kept() const {
  return std::ranges::all_of(windows_, [](const Window& window) {
    return window.is_unsaved() ? window.backup && window.backup->holds(window.edits)
                               : !window.backup;
  });
}

Result<> Palettes::back_up(Window& window) {
  if (!window.is_unsaved()) {
    if (const PaletteBackup::Ptr old = std::move(window.backup)) old->remove();
    return {};
  }
  if (!window.backup) {
    Result<PaletteBackup::Ptr> made = PaletteBackup::create();
    if (!made) return fail(made.error());
    window.backup = std::move(*made);
  }
  window.backup->keep(window.edits, window.palette);
  return window.backup->last_write();
}

}  // namespace handfast::editor
