#include "client/app/pages/items.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/app/pages/pages.hpp"
#include "client/app/profile/catalogue.hpp"
#include "common/net/text.hpp"

namespace handfast::app::pages {

ui::MenuItem back_item(Flow& flow) {
  return {.label = "Back", .action = [&flow] { flow.menu().pop(); }};
}

ui::MenuItem switch_item(std::string label, std::string detail, bool& value) {
  return choice_item(std::move(label), std::move(detail), {"Off", "On"}, value ? 1 : 0,
                     [&value](std::size_t chosen) { value = chosen == 1; });
}

ui::MenuItem percent_item(std::string label, std::string detail, int& value) {
  constexpr int kStep = 5;
  const auto set = [&value](float level) {
    value = kStep * static_cast<int>(std::lround(level * 100 / kStep));
  };
  return {.label = std::move(label),
          .detail = std::move(detail),
          .value = std::to_string(value) + "%",
          .adjust = [&value](int way) { value = std::clamp(value + way * kStep, 0, 100); },
          .slider = ui::Slider{static_cast<float>(value) / 100, set}};
}

ui::MenuItem choice_item(std::string label, std::string detail,
                         const std::vector<std::string>& words, std::size_t chosen,
                         const std::function<void(std::size_t)>& choose) {
  return {.label = std::move(label),
          .detail = std::move(detail),
          .value = words[chosen],
          .adjust = [count = words.size(), chosen, choose](int way) {
            choose((chosen + (way < 0 ? count - 1 : 1)) % count);
          }};
}

ui::MenuItem name_item(Flow& flow) {
  const std::string& name = flow.profile().settings().name;
  return {.label = "Your name",
          .detail = "Your partner sees it, from the next game that you host or join.",
          .action = [&flow] { open_name(flow); },
          .value = name.empty() ? "None" : name};
}

ui::MenuItem world_item(Flow& flow) {
  const std::filesystem::path source = world_source(chosen_world(flow.draft()).value_or(""));
  return {.label = "World",
          .detail = "One that comes with the game, or one of your own.",
          .action = [&flow] { open_worlds(flow); },
          .value = in_words(source.stem())};
}

ui::MenuItem role_item(Flow& flow) {
  std::optional<Role>& role = flow.draft().role;
  return choice_item("You play",
                     "The alchemist throws potions, and the striker kicks shots that ricochet. "
                     "You can trade at any checkpoint.",
                     {"Either", ui::title_of(Role::Alchemist), ui::title_of(Role::Striker)},
                     role ? 1 + static_cast<std::size_t>(*role) : 0, [&role](std::size_t chosen) {
                       role.reset();
                       if (chosen > 0) role = static_cast<Role>(chosen - 1);
                     });
}

void ask(Flow& flow, Question question) {
  const auto asking = std::make_shared<Question>(std::move(question));
  asking->field.text = &asking->answer;
  flow.menu().push([&flow, asking]() -> ui::MenuPage {
    const Question& asked = *asking;
    const auto accept = [asking] {
      const Result<> accepted = asking->accept(asking->answer);
      asking->problem = accepted ? "" : sentence(accepted.error().message);
    };
    return {.name = asked.name,
            .title = asked.title,
            .note = asked.note,
            .problem = asking->problem,
            .items = {{.label = asked.label, .action = accept, .field = asked.field},
                      {.label = "Done", .action = accept},
                      back_item(flow)}};
  });
}

std::string server_in_words(const std::string& address) {
  const auto invite = read_invite(address);
  if (!invite) return looks_like_invite(address) ? "a damaged invite" : address;
  const std::size_t more = invite->addresses.size() - 1;
  return to_string(invite->addresses[0]) +
         (more == 0 ? "" : " and " + std::to_string(more) + " more");
}

std::string sentence(std::string message) {
  if (message.empty()) return message;
  // A path or an address keeps its case.
  const bool begins_with_word = message.find_first_of("./:") > message.find(' ') ||
                                message.find_first_of("./:") == std::string::npos;
  if (begins_with_word && message[0] >= 'a' && message[0] <= 'z') {
    message[0] = static_cast<char>(message[0] - 'a' + 'A');
  }
  return printable(message.ends_with('.') ? message : message + ".");
}

}  // namespace handfast::app::pages
