#include "client/editor/panels/problems.hpp"

#include <algorithm>
#include <string>

#include "common/base/counted.hpp"

namespace handfast::editor {
namespace {

constexpr float kHeadHeight = 32;
constexpr std::size_t kMostRows = 4;

// The world's own folder says nothing.
std::string shortened(std::string text, const edit::Project& project) {
  const std::string folder = (project.folder() / "").string();
  if (!folder.empty() && text.starts_with(folder)) text.erase(0, folder.size());
  return text;
}

}  // namespace

float Problems::height(const Studio& studio) const {
  const std::size_t rows = is_folded_ ? 0 : std::min(studio.compiled().problems.size(), kMostRows);
  if (rows == 0) return kHeadHeight;
  return kHeadHeight + static_cast<float>(rows) * ImGui::GetTextLineHeightWithSpacing() + 4;
}

void Problems::show(Studio& studio) {
  const std::vector<edit::Problem>& problems = studio.compiled().problems;
  if (problems.empty()) {
    const bool is_known = studio.compiled().revision != 0;
    return text(is_known ? "✓  No faults" : "Checking…", is_known ? ink::kGood : ink::kDim);
  }
  const std::size_t faults = count_faults(studio.compiled());
  const std::string head = std::string{is_folded_ ? "▸  " : "▾  "} + counted(faults, "fault") +
                           ", " + counted(problems.size() - faults, "warning");
  if (list_row("problems", head, false, faults > 0 ? ink::kFault : ink::kWarning)) {
    is_folded_ = !is_folded_;
  }
  if (is_folded_) return;

  ImGui::BeginChild("lines");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(problems.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const auto index = static_cast<std::size_t>(row);
      const edit::Problem& problem = problems[index];
      const std::string words = shortened(problem.text, studio.project);
      if (list_row("problem " + std::to_string(row + 1), (problem.is_fault ? "✖  " : "⚠  ") + words,
                   visited_ == index, problem.is_fault ? ink::kText : ink::kDim)) {
        jump(studio, index);
      }
      tooltip(words, "Click to go there");
    }
  }
  ImGui::EndChild();
}

void Problems::jump_to_next(Studio& studio) {
  const std::size_t count = studio.compiled().problems.size();
  if (count > 0) jump(studio, visited_ ? (*visited_ + 1) % count : 0);
}

void Problems::jump(Studio& studio, std::size_t index) {
  visited_ = index;
  if (const auto subject = edit::subject_of(studio.project, studio.compiled().problems[index])) {
    studio.tool = Tool::Select;
    studio.jump_to(*subject);
  } else {
    studio.desk.tell("That one is about the whole world.");
  }
}

std::size_t count_faults(const edit::Preview& preview) {
  return static_cast<std::size_t>(
      std::ranges::count(preview.problems, true, &edit::Problem::is_fault));
}

}  // namespace handfast::editor
