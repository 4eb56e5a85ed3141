#include "tests/kit/scene.hpp"

#include <algorithm>
#include <stdexcept>

#include "common/sim/movement.hpp"
#include "common/sim/queries.hpp"

namespace handfast {
namespace {

World world_or_throw(const SceneLayout& layout) {
  auto world = world_from(layout);
  if (!world) throw std::invalid_argument{world.error().message};
  return std::move(*world);
}

std::int8_t tilt(Keys keys, Keys back, Keys on) {
  return static_cast<std::int8_t>(((keys & on) != 0 ? Stick::kFull : 0) -
                                  ((keys & back) != 0 ? Stick::kFull : 0));
}

}  // namespace

Scene::Scene(SceneLayout layout)
    : layout_{std::move(layout)},
      world_{world_or_throw(layout_)},
      state_{initial_state(world_, world_.start())} {
  const Solids solids{world_, state_};
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const auto foot = find_in(layout_.picture, seat == kPlayer1 ? '1' : '2');
    if (!foot) continue;
    const Place place = place_in(layout_, *foot);
    Body& body = state_.runners[seat].body;
    body = {.street = place.street, .position = place.position};
    Mover{solids, body}.find_ground(0.01_fx);
  }
}

void Scene::hold(Seat seat, Keys keys, Ticks ticks) {
  intents_[seat].stick = {tilt(keys, kLeft, kRight), tilt(keys, kUp, kDown)};
  intents_[seat].held = static_cast<Buttons>(keys);
  wait(ticks);
}

void Scene::hold_both(Keys keys, Ticks ticks) {
  hold(kPlayer1, keys);
  hold(kPlayer2, keys, ticks);
}

void Scene::wait(Ticks ticks) {
  for (; ticks > 0; --ticks) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      inputs_.seats[seat] = next_input(inputs_.seats[seat], intents_[seat]);
      intents_[seat].command = Command::None;
    }
    step(world_, state_, inputs_, events_);
    for (const auto& watcher : watchers_) watcher();
  }
}

bool Scene::wait_until(const Done& done, Ticks most) {
  for (; most > 0 && !done(); --most) wait(1);
  return done();
}

bool Scene::wait_for(EventKind kind, Ticks most) {
  const int before = count(kind);
  return wait_until([&] { return count(kind) > before; }, most);
}

bool Scene::wait_until_standing(Seat seat) {
  return wait_until([&] { return runner(seat).body.on_ground(); });
}

bool Scene::wait_until_airborne(Seat seat) {
  return wait_until([&] { return !runner(seat).body.on_ground(); });
}

bool Scene::join_hands() {
  hold_both(kHand);
  return wait_until([&] { return grip() == Grip::Joined; }, 60);
}

const Object& Scene::object(std::string_view name) const {
  const Object* found = world_.find_object(name);
  if (found == nullptr) throw std::invalid_argument{"no object is named " + std::string{name}};
  return *found;
}

Device Scene::device(std::string_view name) const { return state_.devices.get(object(name).id); }

Vec2 Scene::position(Seat seat) const { return position_in(layout_, runner(seat).body.place()); }

Vec2 Scene::position(std::string_view object) const {
  return position_in(layout_, locate(world_, state_, this->object(object)));
}

int Scene::count(EventKind kind) const {
  return static_cast<int>(std::ranges::count(events_, kind, &Event::kind));
}

bool Scene::prompts(Seat seat, Action action) const {
  return std::ranges::count(prompts_for(world_, state_, seat), action, &Prompt::action) > 0;
}

Picture Scene::picture() const {
  Picture picture = layout_.picture;
  for (std::string& row : picture) {
    std::ranges::replace_if(
        row, [](char letter) { return letter == '1' || letter == '2' || letter == 'C'; }, '.');
  }
  const auto draw = [&](Vec2 foot, char letter) {
    const auto row = static_cast<std::size_t>((foot.y - 0.5_fx).floor());
    const auto column = static_cast<std::size_t>(foot.x.floor());
    if (row < picture.size() && column < picture[row].size()) picture[row][column] = letter;
  };
  for (const auto& row : state_.crates) draw(position_in(layout_, row.value.body.place()), 'C');
  if (find_in(layout_.picture, '2')) draw(position(kPlayer2), '2');
  draw(position(kPlayer1), '1');
  return picture;
}

}  // namespace handfast
