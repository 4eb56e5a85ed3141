#include "tests/kit/long_city.hpp"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "common/authoring/terrain.hpp"
#include "common/net/sheet_delta.hpp"
#include "common/sim/save/save.hpp"
#include "common/sim/step.hpp"
#include "tests/kit/scene_props.hpp"

namespace handfast {
namespace {

std::string name(const char* kind, std::size_t street) {
  return std::string{kind} + "_" + std::to_string(street);
}

Street make_street(std::size_t number, bool is_last) {
  using enum ObjectClass;
  const auto own = [&](const char* kind) { return name(kind, number); };
  Street street{.name = own("street"), .size = point(60, 12)};
  street.blocks = {{polygon_of(rectangle(0, 10, 60, 2))}};
  street.edges = exposed_edges(street.blocks);
  street.objects = {Prop::at(Checkpoint, own("checkpoint"), 34, 10),
                    Prop::in(Crate, own("crate"), rectangle(4, 9, 1, 1)).with(Property::Global),
                    Prop::in(Crate, own("local_crate"), rectangle(20, 9, 1, 1)),
                    Prop::in(Plate, own("plate"), rectangle(9, 9.75, 2, 0.25)),
                    Prop::at(Lever, own("lever"), 14, 10).with(Property::Global),
                    Prop::at(Flag, own("flag"), 15, 10).wired(own("plate")),
                    Prop::in(Door, own("door"), rectangle(17, 7, 1, 3))
                        .wired(own("lever"))
                        .with(Property::Global),
                    Prop::platform(own("ferry"), point(22, 3), point(30, 3))};
  if (!is_last) street.next_name = name("street", number + 1);
  return street;
}

std::shared_ptr<const World> make_world(std::size_t count) {
  std::vector<Street> streets;
  for (std::size_t i = 0; i < count; ++i) streets.push_back(make_street(i, i + 1 == count));
  return std::make_shared<const World>(World::assemble("long", std::move(streets)).value());
}

Save played_through(std::size_t count) {
  Save save{.checkpoint = name("checkpoint", 0)};
  for (std::size_t i = 0; i < count; ++i) {
    const std::string section = name("checkpoint", i);
    const Standing on{.setting = {.on = true}};
    const Standing moved{SavedPlace{.street = name("street", i), .from_corner = point(10, -2)}};
    save.unlocked.push_back(section);
    save.flags.push_back(name("flag", i));
    save.objects.push_back({name("crate", i), "crate", moved, {}, section, section});
    save.objects.push_back({name("lever", i), "lever", on, {}, section, section});
  }
  return save;
}

}  // namespace

LongCity::LongCity(std::size_t streets)
    : world_{make_world(streets)},
      state_{restore(*world_, played_through(streets)).state},
      ledger_{world_, true} {}

const Snapshot& LongCity::serve() {
  constexpr Ticks kPace = 60;
  snapshot_ = {.baseline = snapshot_.tick};
  events_.clear();
  for (Ticks i = 0; i < kSnapshotInterval; ++i) {
    const Tick tick = state_.tick;
    const Intent intent{
        .stick = {tick / kPace % 2 == 0 ? Stick::kFull : std::int8_t{-Stick::kFull}},
        .held = tick % kPace < 10 ? bit(Button::Jump) : Buttons{}};
    for (Input& input : inputs_.seats) input = next_input(input, intent);
    step(*world_, state_, inputs_, events_);
    snapshot_.inputs.push_back(inputs_);
  }
  const FactSheet& sheet = lister_.list(state_);
  snapshot_.tick = state_.tick;
  snapshot_.hash = sheet.hash();
  write_sheet_delta(baseline_, sheet, snapshot_.delta);
  baseline_ = sheet;
  return snapshot_;
}

Ledger::Verdict LongCity::receive() {
  const Ledger::Verdict verdict = ledger_.enter(snapshot_);
  predicted_ = ledger_.state();
  for (Ticks i = 0; i < kSnapshotInterval; ++i) {
    previous_ = predicted_;
    step(*world_, predicted_, inputs_, events_);
  }
  return verdict;
}

}  // namespace handfast
