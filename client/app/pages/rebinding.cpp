#include <memory>
#include <string>
#include <vector>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"

namespace handfast::app::pages {
namespace {

using input::Binding;
using input::Scheme;

// What the last change did besides, or why it was refused.
struct Outcome {
  std::string note;
  std::string problem;
};

input::Bindings& bindings_of(Flow& flow) { return flow.profile().settings().bindings; }

const char* title_of(Scheme scheme) {
  switch (scheme) {
    case Scheme::LeftKeys: return "Keyboard and mouse";
    case Scheme::RightKeys: return "Second player's keys";
    case Scheme::Pad: break;
  }
  return "Pad";
}

std::string title_of(Binding binding) { return std::string{input::row_of(binding.control).title}; }

Outcome bind(Flow& flow, Binding binding, std::size_t slot, input::Actuator actuator) {
  input::Bindings& bindings = bindings_of(flow);
  const auto losers = bindings.bind(binding, slot, actuator);
  if (!losers) return {.problem = losers.error().message};
  Outcome outcome;
  for (const Binding loser : *losers) {
    const input::Bindings::Actuators& kept = bindings.of(loser);
    const std::string left =
        kept.empty() ? "nothing" : input::label_of(kept.front(), flow.controls().pad_make());
    outcome.note += "“" + title_of(loser) + "”";
    if (loser.scheme != binding.scheme) outcome.note += " on the other side of the keyboard";
    outcome.note += " had it, and now has " + left + ". ";
  }
  return outcome;
}

// Escape backs out of a capture, as long as it backs out of every other page.
bool cancels(Flow& flow, Binding binding, input::Actuator actuator) {
  using input::Control;
  if (actuator.is_on_pad() != (binding.scheme == Scheme::Pad)) return true;
  return actuator == input::keyboard_key(SDL_SCANCODE_ESCAPE) &&
         bindings_of(flow).control_in(input::Realm::Menu, actuator) == Control::MenuBack &&
         binding.control != Control::Pause && binding.control != Control::MenuBack;
}

void capture(Flow& flow, Binding binding, std::size_t slot,
             const std::shared_ptr<Outcome>& outcome) {
  const bool on_pad = binding.scheme == Scheme::Pad;
  const auto take = [&flow, binding, slot, outcome](input::Actuator actuator) {
    *outcome = cancels(flow, binding, actuator) ? Outcome{} : bind(flow, binding, slot, actuator);
    flow.menu().pop();
  };
  flow.menu().push([binding, on_pad, take]() -> ui::MenuPage {
    return {.name = "capture",
            .title = title_of(binding),
            .note = on_pad ? "Press a button or lean a stick, or wait to keep it as it is."
                           : "Press a key or a mouse button, or wait to keep it as it is.",
            .capture = take};
  });
}

ui::MenuItem binding_item(Flow& flow, Binding binding, const std::shared_ptr<Outcome>& outcome) {
  const input::Bindings::Actuators& bound = bindings_of(flow).of(binding);
  ui::MenuItem item{.label = title_of(binding), .detail = outcome->note};
  for (std::size_t slot = 0; slot < input::Bindings::kSlots; ++slot) {
    const auto clear = [&flow, binding, slot, outcome] {
      const Result<> cleared = bindings_of(flow).clear(binding, slot);
      *outcome = {.problem = cleared ? "" : cleared.error().message};
    };
    item.cells.push_back(
        {slot < bound.size() ? input::label_of(bound[slot], flow.controls().pad_make()) : "",
         [&flow, binding, slot, outcome] { capture(flow, binding, slot, outcome); }, clear});
  }
  return item;
}

void open_bindings(Flow& flow, Scheme scheme) {
  const auto outcome = std::make_shared<Outcome>();
  flow.menu().push([&flow, scheme, outcome] {
    ui::MenuPage page{.name = "bindings", .title = title_of(scheme), .problem = outcome->problem};
    for (const input::ControlRow& row : input::kControls) {
      const Binding binding{scheme, row.control};
      if (input::is_offered(binding)) page.items.push_back(binding_item(flow, binding, outcome));
    }
    page.items.push_back({"Restore the defaults", "Of this page only.", [&flow, scheme, outcome] {
                            bindings_of(flow).reset(scheme);
                            *outcome = {};
                          }});
    page.items.push_back(back_item(flow));
    return page;
  });
}

}  // namespace

void open_controls(Flow& flow) {
  flow.menu().push([&flow]() -> ui::MenuPage {
    const auto item = [&flow](Scheme scheme, const char* detail) {
      return ui::MenuItem{title_of(scheme), detail,
                          [&flow, scheme] { open_bindings(flow, scheme); }};
    };
    return {
        .name = "controls",
        .title = "Controls",
        .items = {item(Scheme::LeftKeys, "Keys keep their places when you change layout."),
                  item(Scheme::RightKeys, "For couch play. A lone player has these as well."),
                  item(Scheme::Pad, "Buttons, triggers and sticks. All pads are alike."),
                  percent_item("Rumble", "", flow.profile().settings().rumble), back_item(flow)}};
  });
}

}  // namespace handfast::app::pages
