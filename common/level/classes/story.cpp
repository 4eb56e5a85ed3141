#include <vector>

#include "common/base/time.hpp"
#include "common/level/classes/rows.hpp"

namespace handfast::rows {
namespace {

PropertySpec who(Who fallback) {
  PropertySpec spec =
      choice(Property::Who, "who", {"either", "both", "alchemist", "striker", "hand_in_hand"},
             "Who must be inside it.");
  spec.fallback = static_cast<std::int32_t>(fallback);
  return spec;
}

PropertySpec wording(Words help) { return text(Property::Wording, "text", help); }
PropertySpec armed_by() { return wired_to("Switches that arm it. With none it is always armed."); }

}  // namespace

std::vector<ClassSpec> story() {
  using enum Property;
  // clang-format off
  return {
    {ObjectClass::Trigger, "trigger", Geometry::Area, true, "On while runners are inside it.",
     {who(handfast::Who::Either), flag(Once, "once", false, "It stays on after they have left."),
      armed_by(), needs_all(), inverted()}},
    {ObjectClass::Line, "line", Geometry::Spot, true,
     "Words of the story, said once when a runner enters its rectangle. It is on for good after.",
     {wording("What is said."), text(Speaker, "speaker", "Who says it."),
      seconds(0, 0, "How long it shows. With 0, long enough to read."),
      duration(Delay, "delay", 0, "How long it waits first."),
      wired_to("Switches that also have it said."), needs_all(), inverted()}},
    {ObjectClass::Hint, "hint", Geometry::Area, false,
     "Advice for a pair who are stuck inside it.",
     {wording("The advice. {move}, {jump}, {hand}, {throw}, {use} and {tool} name the controls."),
      seconds(20 * kTicksPerSecond, 0,
              "How long they may go without progress. With 0 it shows at once, to teach a move."),
      choice(Property::Audience, "for", {"both", "alchemist", "striker"}, "Who sees it."),
      wires(Until, "until", "Switches, any of which silences it."), armed_by(), needs_all(),
      inverted()}},
    {ObjectClass::Keepsake, "keepsake", Geometry::Spot, true,
     "A lantern to find. It is on for good once a runner has touched it.", {}},
    {ObjectClass::Figure, "figure", Geometry::Track, true,
     "The figure from the dream. Her feet follow the line, and she is on once she has gone.",
     {number(Speed, "speed", 8_fx, 0.25_fx, 20_fx, "In tiles a second. A runner makes 9."),
      number(Reach, "notice", 10_fx, 0_fx, 64_fx,
             "She sets off when a runner is this near, in tiles. With 0 she does not wait."),
      duration(Delay, "delay", 0, "How long she stands, at least, before she sets off."),
      number(Lead, "lead", 0_fx, 0_fx, 64_fx,
             "She waits, on a floor, when she is this far ahead. With 0 she never does."),
      flag(Fades, "fades", true, "She fades at the end. If not, a figure wired to her runs on."),
      wired_to("Switches that make her appear. With none she is there already."), needs_all(),
      inverted()}},
    {ObjectClass::Ending, "ending", Geometry::Area, true,
     "Runners who enter it finish the game.",
     {who(handfast::Who::Both), wording("The last words."), armed_by(), needs_all(), inverted()}},
    {ObjectClass::Section, "section", Geometry::Area, false,
     "The far side of a stretch, for `handfast-world verify`. It does nothing in play.",
     {text(Subject, "from", "The checkpoint at which the stretch begins."),
      flag(Solo, "solo", false, "One runner can get here alone.")}},
  };
  // clang-format on
}

}  // namespace handfast::rows
