#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "common/base/result.hpp"

namespace handfast::editor {

struct Answer {
  std::string label;
  // May be empty. If it fails, the dialog stays and says why.
  std::function<Result<>()> act;
};

struct Dialog {
  std::string title;
  std::string message;
  std::vector<Answer> answers;  // Enter gives the first, and Escape any that is called Cancel
  std::function<void()> form;   // drawn between the two; may be empty
};

// Questions that must be answered before work goes on, one at a time.
class Dialogs {
 public:
  void ask(Dialog dialog) { waiting_.push_back(std::move(dialog)); }
  void ask_for_text(std::string title, std::string message, std::string text, std::string verb,
                    std::function<Result<>(const std::string&)> act);
  // It lists folders, and the files that have one of those endings.
  void ask_for_path(std::string title, std::string message, const std::filesystem::path& path,
                    std::vector<std::string> endings, std::string verb,
                    std::function<Result<>(const std::filesystem::path&)> act);
  // Writes at once if there is no such file, and otherwise asks first.
  [[nodiscard]] Result<> write_or_ask(const std::filesystem::path& file,
                                      const std::function<Result<>()>& write);

  void show();
  // Empty if none is open.
  [[nodiscard]] std::string title() const { return is_open() ? waiting_.front().title : ""; }
  [[nodiscard]] bool is_open() const { return !waiting_.empty(); }
  [[nodiscard]] const std::string& refusal() const { return refusal_; }

 private:
  std::deque<Dialog> waiting_;
  std::string refusal_;
};

}  // namespace handfast::editor
