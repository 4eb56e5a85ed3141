#include "client/editor/worlds.hpp"

#include <cstddef>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "client/editor/gui/gui.hpp"
#include "common/authoring/edit/streets.hpp"
#include "common/authoring/tiled/endings.hpp"

namespace handfast::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostNamed = 6;

fs::path working_folder() {
  std::error_code ignored;
  return fs::current_path(ignored);
}

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t i = 0; i < names.size() && i < kMostNamed; ++i) {
    text += (i == 0 ? "" : ", ") + names[i];
  }
  if (names.size() <= kMostNamed) return text;
  return text + " and " + std::to_string(names.size() - kMostNamed) + " more";
}

}  // namespace

Result<> Worlds::open(const fs::path& path) {
  return edit::Project::open(path).map([&](edit::Project project) { next_ = std::move(project); });
}

Result<> Worlds::create(const fs::path& folder) {
  return edit::new_world(folder).map([&](edit::Project project) {
    next_ = std::move(project);
    desk_.tell("This world can be played already: press F5.");
  });
}

void Worlds::settle() {
  if (!next_ && !has_quit_) return;
  if (open_ && may_discard_) open_->safekeeping().discard();
  open_.reset();
  desk_.images = {};
  may_discard_ = false;
  if (next_) open_ = std::make_unique<Workspace>(desk_, std::move(*next_), quality_);
  next_.reset();
}

void Worlds::ask_for_new(const fs::path& folder) {
  ask_about_unsaved(false, [this, folder] {
    desk_.dialogs.ask_for_path("New world", "A world is a folder, and is named as the folder is.",
                               folder.empty() ? working_folder() / "my_world" : folder, {},
                               "Create", [this](const fs::path& chosen) { return create(chosen); });
  });
}

void Worlds::ask_to_open() {
  ask_about_unsaved(false, [this] {
    const std::vector<std::string> endings(tiled::kMapEndings.begin(), tiled::kMapEndings.end());
    desk_.dialogs.ask_for_path("Open a world", "Choose its folder, its plan or a lone map.",
                               working_folder() / "", endings, "Open",
                               [this](const fs::path& chosen) { return open(chosen); });
  });
}

void Worlds::ask_to_export() {
  Studio& studio = open_->studio();
  const edit::Preview& compiled = studio.compile_now();
  if (!compiled.world || count_faults(compiled) > 0) {
    return desk_.refuse("mend the faults that are listed below before you export");
  }
  const Result<fs::path> usual = edit::export_path(compiled.world->name());
  if (!desk_.attempt(usual)) return;
  desk_.dialogs.ask_for_path("Export the world",
                             "It becomes one file to give to friends. In this folder, it is in the "
                             "game's choice of worlds.",
                             *usual, {usual->extension().string()}, "Export",
                             [this, &studio](const fs::path& file) {
                               return desk_.dialogs.write_or_ask(file, [this, &studio, file] {
                                 return edit::export_world(studio.compile_now(), file).map([&] {
                                   desk_.tell("Exported " + file.string());
                                 });
                               });
                             });
}

void Worlds::ask_to_quit() {
  if (desk_.dialogs.is_open()) return desk_.refuse("answer the open question first");
  ask_about_unsaved(true, [this] {
    palettes_.close_all();
    has_quit_ = true;
  });
}

void Worlds::ask_about_unsaved(bool counts_palettes, const std::function<void()>& then) {
  may_discard_ = false;
  std::vector<std::string> names;
  if (counts_palettes) names = palettes_.unsaved();
  if (open_) {
    for (const fs::path& file : open_->studio().project.unsaved()) {
      names.push_back(file.filename().string());
    }
  }
  if (names.empty()) return then();

  const auto save = [this, counts_palettes, then]() -> Result<> {
    Result<> saved = counts_palettes ? palettes_.save_all() : Result<>{};
    if (saved && open_) saved = open_->safekeeping().save();
    return saved.map(then);
  };
  const auto discard = [this, then]() -> Result<> {
    may_discard_ = true;
    then();
    return {};
  };
  desk_.dialogs.ask({"Save your work?",
                     "Not saved yet: " + listed(names) + ".",
                     {{"Save", save}, {"Discard", discard}, {"Cancel"}}});
}

void Worlds::add_actions(Actions& actions) {
  constexpr auto kCtrl = Shortcut::kCtrl;
  const bool is_open = open_ != nullptr;
  const auto save = [this] { desk_.attempt(open_->safekeeping().save()); };
  // clang-format off
  actions.insert(actions.end(), {
    {"File", "New world…", {SDLK_n, kCtrl}, [this] { ask_for_new(); }},
    {"File", "Open…", {SDLK_o, kCtrl}, [this] { ask_to_open(); }},
    {.menu = "File", .label = "Save the world", .shortcut = {SDLK_s, kCtrl}, .run = save,
     .is_enabled = is_open, .starts_group = true},
    {"File", "Export as one file…", {SDLK_e, kCtrl}, [this] { ask_to_export(); }, is_open},
    {.menu = "File", .label = "Quit", .shortcut = {SDLK_q, kCtrl},
     .run = [this] { ask_to_quit(); }, .starts_group = true}});
  // clang-format on
}

void Worlds::show_welcome(float top, float bottom) {
  constexpr float kWidth = 340;
  const float width = ImGui::GetIO().DisplaySize.x;
  begin_pane("welcome", {0, top}, {width, bottom - top});
  ImGui::SetCursorPos({(width - kWidth) / 2, (bottom - top) * 0.3F});
  ImGui::BeginChild("choices", {kWidth, 0});
  ImGui::PushFont(large_font());
  text("Handfast editor");
  ImGui::PopFont();
  paragraph("Lay streets out on a plan, build each from the side, and play at any moment.");
  ImGui::Dummy({0, 12});
  if (main_button("New world", {}, {kWidth, 36})) ask_for_new();
  if (button("Open a world", {}, {kWidth, 36})) ask_to_open();
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace handfast::editor
