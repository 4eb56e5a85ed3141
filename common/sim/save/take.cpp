// From a state to a Save.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "common/sim/kept.hpp"
#include "common/sim/save/places.hpp"
#include "common/sim/save/save.hpp"
#include "common/sim/story.hpp"

namespace handfast {
namespace {

class Taker {
 public:
  Taker(const World& world, const State& state) : world_{world}, state_{state} {}

  Save take(const Save& leftovers) && {
    for (const auto& [id, crate] : state_.parked) add_crate(world_.object(id), crate.body);
    for (const auto& [id, crate] : state_.crates) add_crate(world_.object(id), crate.body);
    for (const auto& [id, enemy] : state_.sleeping_enemies) add_enemy(world_.object(id), enemy);
    for (const auto& [id, enemy] : state_.enemies) add_enemy(world_.object(id), enemy);
    for (const auto& [id, device] : state_.devices.asleep) add_device(world_.object(id), device);
    for (const auto& [id, device] : state_.devices.awake) {
      const Object& object = world_.object(id);
      if (is_remembered(world_, state_, object)) add_device(object, device);
    }
    for (const auto& [id, undo] : state_.undo) add_undo(world_.object(id), undo);

    // An object that has been changed since is no longer as its leftover says.
    for (const SavedObject& object : leftovers.objects) objects_.emplace(object.name, object);
    flags_.insert(leftovers.flags.begin(), leftovers.flags.end());

    Save save{.checkpoint = name_of(state_.progress.checkpoint),
              .unlocked = leftovers.unlocked,
              .first_seat = state_.runners[0].role,
              .flags = {flags_.begin(), flags_.end()}};
    for (const auto& [order, name] : unlocked_) save.unlocked.push_back(name);
    save.unlocked.push_back(save.checkpoint);
    for (auto& [name, object] : objects_) save.objects.push_back(std::move(object));
    return save;
  }

 private:
  [[nodiscard]] std::string name_of(EntityId id) const {
    const Object* object = world_.find_object(id);
    return object != nullptr ? object->name : "";
  }

  SavedObject& entry(const Object& object) {
    SavedObject& saved = objects_[object.name];
    saved.name = object.name;
    saved.kind = spec_of(object.kind).name;
    return saved;
  }

  void add_crate(const Object& crate, const Body& body) {
    if (!crate.flag(Property::Global) || body.place() == crate.place()) return;
    SavedObject& saved = entry(crate);
    saved.now.place = describe(world_, body.place());
    saved.velocity = body.velocity;
  }

  void add_enemy(const Object& object, const Enemy& enemy) {
    // It settles onto the floor when it is put out, which is no change.
    const Body& body = enemy.body;
    const bool is_as_placed = enemy.wounds == Fixed{} && body.street == object.street &&
                              body.position.x == object.place().position.x;
    if (!object.flag(Property::Global) || enemy.act == Act::Beaten || is_as_placed) return;
    SavedObject& saved = entry(object);
    saved.now.place = describe(world_, body.place());
    saved.wounds = enemy.wounds;
  }

  void add_device(const Object& object, const Device& device) {
    const DeviceSetting setting = setting_of(object, device, state_.tick);
    if (setting == DeviceSetting{}) return;
    if (object.kind == ObjectClass::Flag) {
      flags_.insert(object.name);
    } else if (object.kind != ObjectClass::Checkpoint) {
      entry(object).now.setting = setting;
    } else if (object.id != state_.progress.checkpoint) {
      unlocked_.emplace(device.run, object.name);
    }
  }

  void add_undo(const Object& object, const Undo& undo) {
    SavedObject& saved = entry(object);
    saved.first_section = name_of(undo.first_section);
    saved.section = name_of(undo.section);
    saved.before.setting = undo.setting;
    if (object.kind == ObjectClass::Crate && undo.street < world_.streets().size()) {
      saved.before.place = describe(world_, {undo.street, undo.position});
    }
  }

  const World& world_;
  const State& state_;
  std::map<std::string, SavedObject> objects_;
  std::set<std::string> flags_;
  std::multimap<Ticks, std::string> unlocked_;
};

void add_journey(const World& world, const State& state, const Save& leftovers, Save& save) {
  std::set<std::string> walked{leftovers.walked.begin(), leftovers.walked.end()};
  for (const auto& row : state.walked) {
    walked.insert(world.street(static_cast<StreetId>(row.id - kFirstStreetEntity)).name);
  }
  save.walked = {walked.begin(), walked.end()};

  std::map<std::string, DistrictTime> times;
  for (const SavedTime& left : leftovers.times) times[left.district] = left.time;
  for (const EntityId district : world.districts()) {
    const DistrictTime time = district_time(state, district);
    if (time != DistrictTime{}) times[world.object(district).name] = time;
  }
  for (const auto& [name, time] : times) save.times.push_back({name, time});

  save.finished = state.story.finished;
  save.lanterns = std::ranges::any_of(state.runners, &Runner::has_lantern);
}

}  // namespace

Save take_save(const World& world, const State& state, const Save& leftovers) {
  Save save = Taker{world, state}.take(leftovers);
  add_journey(world, state, leftovers, save);
  return save;
}

bool may_begin_at(const World& world, const Save& save, std::string_view checkpoint) {
  const Object* object = world.find_object(checkpoint);
  if (object == nullptr || object->kind != ObjectClass::Checkpoint) return false;
  const Object* district = world.find_object(object->district);
  if (save.finished && district != nullptr && district->subject == object->id) return true;
  return object->flag(Property::Open) || object->id == world.start() ||
         save.checkpoint == checkpoint ||
         std::ranges::find(save.unlocked, checkpoint) != save.unlocked.end();
}

}  // namespace handfast
