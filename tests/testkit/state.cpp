#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "common/level/tunes.hpp"
#include "common/os/files.hpp"
#include "common/sim/facts.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/role_name.hpp"
#include "server/room_edit.hpp"
#include "tests/testkit/names.hpp"
#include "tests/testkit/or_fail.hpp"

namespace handfast {

struct testkit::State::Data {
  std::shared_ptr<const World> world;
  handfast::State state;
};

namespace {

testkit::Point point_of(Vec2 vector, double scale = 1) {
  return {vector.x.to_double() * scale, vector.y.to_double() * scale};
}

std::string name_in(const World& world, EntityId id) {
  const Object* object = world.find_object(id);
  return object != nullptr ? object->name : "";
}

}  // namespace

testkit::Event test::described(const World& world, const Event& event) {
  const EntityId seat = event.entity - kFirstRunnerEntity;
  return {.kind = std::string{event_name(event.kind)},
          .tick = event.tick,
          .seat = seat < kSeats ? static_cast<int>(seat) + 1 : 0,
          .object = name_in(world, event.entity),
          .street = world.street(event.place.street).name,
          .position = point_of(event.place.position)};
}

testkit::State test::described(std::shared_ptr<const World> world, const State& state) {
  using Data = testkit::State::Data;
  return testkit::State{std::make_shared<const Data>(Data{std::move(world), state})};
}

namespace testkit {

State::State(std::shared_ptr<const Data> data) : data_{std::move(data)} {}

std::uint32_t State::tick() const { return data_->state.tick; }

Runner State::runner(int seat) const {
  constexpr std::array kPresences{"empty", "here", "away"};
  const auto& found = data_->state.runners[test::seat_numbered(seat)];
  return {.role = role_name(found.role),
          .presence = kPresences[static_cast<std::size_t>(found.presence)],
          .street = data_->world->street(found.body.street).name,
          .position = point_of(found.body.position),
          .velocity = point_of(found.body.velocity, kTicksPerSecond),
          .is_standing = found.body.on_ground(),
          .standing_on = name_in(*data_->world, found.body.ground),
          .wounds = found.wounds,
          .checkpoint = name_in(*data_->world, found.checkpoint),
          .jump_presses = found.input.presses[static_cast<std::size_t>(Button::Jump)],
          .input = pack_input(found.input)};
}

Object State::object(std::string_view name) const {
  const auto& found = *test::or_fail(object_named(*data_->world, name));
  const Place place = locate(*data_->world, data_->state, found);
  const Device device = data_->state.devices.get(found.id);
  return {.street = data_->world->street(place.street).name,
          .position = point_of(place.position),
          .is_on = device.on,
          .is_broken = device.broke_at != kNever,
          .changes = device.events};
}

std::uint32_t State::count(std::string_view kind) const {
  const EventKind wanted = test::event_named(kind);
  if (static_cast<std::size_t>(wanted) < kRunnerEventKinds) return data_->state.count(wanted);
  throw Failure{"'" + std::string{kind} + "' is an object's event; ask Game::events()"};
}

bool State::holds(std::string_view conditions) const {
  const Route route =
      test::route_of_lines(*data_->world, "goal: " + std::string{conditions}, "the conditions");
  return reached_goal(route, *data_->world, data_->state);
}

std::uint64_t State::hash() const { return hash_of(data_->state); }

std::string State::grip() const {
  constexpr std::array kGrips{"none", "reaching", "joined", "hanging", "hauling", "carrying"};
  return kGrips.at(static_cast<std::size_t>(data_->state.link.grip));
}

bool State::has(std::string_view object) const {
  return object_named(*data_->world, object).has_value();
}

std::vector<std::string> State::streets() const {
  std::vector<std::string> names;
  for (const Street& street : data_->world->streets()) names.push_back(street.name);
  return names;
}

std::string State::world() const {
  return hex_of(hash_blob(write_pack(*data_->world, os::read_file).manifest));
}

}  // namespace testkit
}  // namespace handfast
