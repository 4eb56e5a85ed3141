#include "client/editor/gui/dialogs.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

#include "client/app/profile/catalogue.hpp"
#include "client/editor/gui/gui.hpp"
#include "client/editor/gui/widgets.hpp"
#include "common/authoring/text.hpp"
#include "common/base/text.hpp"

namespace handfast::editor {
namespace {

namespace fs = std::filesystem;

constexpr float kWidth = 520;
constexpr std::size_t kMostListed = 2000;

bool is_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false); }

void first_field(std::string& typed) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::InputText("##typed", &typed, ImGuiInputTextFlags_AutoSelectAll);
  note_item("dialog field");
}

class PathForm {
 public:
  PathForm(const fs::path& path, std::vector<std::string> endings)
      : typed_{path.string()}, endings_{std::move(endings)} {}

  [[nodiscard]] fs::path path() const { return app::typed_path(typed_); }

  void show() {
    first_field(typed_);
    if (listed_for_ != typed_) list();
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::kField);
    ImGui::BeginChild("entries", {0, 210}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
    if (list_row("entry ..", "↑  " + folder_.string(), false, ink::kDim)) {
      typed_ = (folder_.parent_path() / "").string();
    }
    for (const auto& [is_file, name] : entries_) {
      if (list_row("entry " + name, (is_file ? "•  " : "▸  ") + name, path().filename() == name)) {
        typed_ = (is_file ? folder_ / name : folder_ / name / "").string();
      }
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
  }

 private:
  // The nearest folder that exists on the way to what is typed.
  void list() {
    listed_for_ = typed_;
    std::error_code ignored;
    folder_ = fs::absolute(path().empty() ? "." : path(), ignored).lexically_normal();
    while (folder_.has_relative_path() &&
           (!folder_.has_filename() || !fs::is_directory(folder_, ignored))) {
      folder_ = folder_.parent_path();
    }
    entries_.clear();
    for (fs::directory_iterator entry{folder_, ignored};
         entry != fs::directory_iterator{} && entries_.size() < kMostListed;
         entry.increment(ignored)) {
      const std::string name = entry->path().filename().string();
      const bool is_file = !entry->is_directory(ignored);
      const bool is_wanted =
          std::ranges::count(endings_, authoring::name_key(entry->path().extension().string())) > 0;
      if (!name.starts_with('.') && (!is_file || is_wanted)) entries_.emplace_back(is_file, name);
    }
    std::ranges::sort(entries_);
  }

  std::string typed_;
  std::vector<std::string> endings_;
  std::optional<std::string> listed_for_;
  fs::path folder_;
  std::vector<std::pair<bool, std::string>> entries_;  // folders first
};

const Answer* show_answers(const std::vector<Answer>& answers) {
  const Answer* given = nullptr;
  for (const Answer& answer : answers) {
    const bool is_first = &answer == &answers.front();
    const ImVec2 size{std::max(96.0F, ImGui::CalcTextSize(answer.label.c_str()).x + 24), 28};
    if (!is_first) ImGui::SameLine();
    if (is_first ? main_button(answer.label, {}, size) : button(answer.label, {}, size)) {
      given = &answer;
    }
  }
  // The key that opened it is not also its answer.
  if (ImGui::IsWindowAppearing()) return given;
  if (is_pressed(ImGuiKey_Enter) || is_pressed(ImGuiKey_KeyPadEnter)) given = &answers.front();
  const bool may_escape = answers.size() == 1 || answers.back().label == "Cancel";
  if (may_escape && is_pressed(ImGuiKey_Escape)) given = &answers.back();
  return given;
}

}  // namespace

void Dialogs::ask_for_text(std::string title, std::string message, std::string text,
                           std::string verb, std::function<Result<>(const std::string&)> act) {
  const auto typed = std::make_shared<std::string>(std::move(text));
  const auto accept = [typed, then = std::move(act)]() -> Result<> {
    const std::string clean{trimmed(*typed)};
    if (clean.empty()) return fail("type a name first");
    return then(clean);
  };
  ask({std::move(title), std::move(message), {{std::move(verb), accept}, {"Cancel"}}, [typed] {
         first_field(*typed);
       }});
}

void Dialogs::ask_for_path(std::string title, std::string message, const fs::path& path,
                           std::vector<std::string> endings, std::string verb,
                           std::function<Result<>(const fs::path&)> act) {
  const auto form = std::make_shared<PathForm>(path, std::move(endings));
  const auto accept = [form, then = std::move(act)]() -> Result<> {
    if (form->path().empty()) return fail("type a path first");
    return then(form->path());
  };
  ask({std::move(title), std::move(message), {{std::move(verb), accept}, {"Cancel"}}, [form] {
         form->show();
       }});
}

Result<> Dialogs::write_or_ask(const fs::path& file, const std::function<Result<>()>& write) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return write();
  ask({"Replace the file?", file.string() + " exists already.", {{"Replace", write}, {"Cancel"}}});
  return {};
}

void Dialogs::show() {
  if (waiting_.empty()) return;
  const Dialog& dialog = waiting_.front();  // a deque keeps it in place while more are asked
  const std::string id = "##" + dialog.title;
  if (!ImGui::IsPopupOpen(id.c_str())) ImGui::OpenPopup(id.c_str());
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 5}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({kWidth, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 16});
  const bool is_shown = ImGui::BeginPopupModal(
      id.c_str(), nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!is_shown) return;

  ImGui::PushFont(large_font());
  paragraph(dialog.title, ink::kText);
  ImGui::PopFont();
  paragraph(dialog.message);
  ImGui::Spacing();
  if (dialog.form) dialog.form();
  if (!refusal_.empty()) paragraph(as_sentence(refusal_), ink::kFault);
  ImGui::Dummy({0, 4});

  if (const Answer* answer = show_answers(dialog.answers)) {
    const Result<> done = answer->act ? answer->act() : Result<>{};
    refusal_ = done ? "" : done.error().message;
    if (done) {
      waiting_.pop_front();
      ImGui::CloseCurrentPopup();
    }
  }
  ImGui::EndPopup();
}

}  // namespace handfast::editor
