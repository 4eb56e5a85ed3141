#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/app/flow.hpp"

// The rows that many pages have. What they refer to must outlast the page.

namespace handfast::app::pages {

[[nodiscard]] ui::MenuItem back_item(Flow& flow);
[[nodiscard]] ui::MenuItem switch_item(std::string label, std::string detail, bool& value);
[[nodiscard]] ui::MenuItem percent_item(std::string label, std::string detail, int& value);
// Left and Right go round the words.
[[nodiscard]] ui::MenuItem choice_item(std::string label, std::string detail,
                                       const std::vector<std::string>& words, std::size_t chosen,
                                       const std::function<void(std::size_t)>& choose);
[[nodiscard]] ui::MenuItem name_item(Flow& flow);
[[nodiscard]] ui::MenuItem world_item(Flow& flow);
[[nodiscard]] ui::MenuItem role_item(Flow& flow);
[[nodiscard]] ui::MenuItem upnp_item(Flow& flow);
[[nodiscard]] ui::MenuItem public_address_item(Flow& flow);

struct Question {
  std::string name;
  std::string title;
  std::string note;
  std::string label;
  std::string answer;  // to begin with
  ui::Field field;     // its text is the answer
  // An error is shown, and leaves the page open.
  std::function<Result<>(const std::string& answer)> accept;
  std::string problem;  // to begin with
};
// A page with one line to type in. `accept` turns the page.
void ask(Flow& flow, Question question);

// An address, or those in an invite, fit to show: never the secret.
[[nodiscard]] std::string server_in_words(const std::string& address);

// An error's message as a sentence.
[[nodiscard]] std::string sentence(std::string message);

}  // namespace handfast::app::pages
