#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/level/street.hpp"

namespace handfast {

// A world's own images and tunes, each by a name made from its hash.
using Media = std::map<std::string, std::shared_ptr<const Bytes>, std::less<>>;

// The world as designed. It never changes, and all rooms share it.
class World {
 public:
  // Checks the streets, numbers their objects, and resolves seams, ways and wires. Files, packs and
  // tests all come through here, so the simulation can trust every World.
  [[nodiscard]] static Result<World> assemble(std::string name, std::vector<Street> streets,
                                              Media media = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::span<const Street> streets() const { return streets_; }
  [[nodiscard]] const Street& street(StreetId id) const { return streets_[id]; }

  // Null if the id is not a placed object's.
  [[nodiscard]] const Object* find_object(EntityId id) const {
    const EntityId index = id - kFirstObjectEntity;
    if (index >= homes_.size()) return nullptr;
    return &streets_[homes_[index].street].objects[homes_[index].index];
  }
  [[nodiscard]] const Object& object(EntityId id) const { return *find_object(id); }
  [[nodiscard]] const Object* find_object(std::string_view name) const;
  [[nodiscard]] std::optional<StreetId> find_street(std::string_view name) const;

  [[nodiscard]] const Media& media() const { return media_; }
  // By the text of a File property. Null if the world did not bring it. It may outlive the world.
  [[nodiscard]] std::shared_ptr<const Bytes> find_media(std::string_view name) const;
  // Lets go of a tune's bytes, since `file` holds the same. Call it before the world is shared.
  void leave_on_disk(std::string_view name, std::string file);
  // The file of each tune that was left on disk, by its name. These are not in media().
  [[nodiscard]] const std::map<std::string, std::string, std::less<>>& tune_files() const {
    return tune_files_;
  }

  // The checkpoint at which a new game begins.
  [[nodiscard]] EntityId start() const { return start_; }
  // One district object for each title, in the order of the story.
  [[nodiscard]] std::span<const EntityId> districts() const { return districts_; }
  [[nodiscard]] std::span<const EntityId> keepsakes() const { return keepsakes_; }

  // The place in the coordinates of `street`, if it is on that street or just across a seam.
  [[nodiscard]] std::optional<Vec2> seen_from(StreetId street, Place place) const {
    return place.street == street ? place.position : seen_across_seam(street, place);
  }

 private:
  struct Home {
    StreetId street = 0;
    std::uint32_t index = 0;
  };

  World() = default;
  [[nodiscard]] Result<> index_names();
  [[nodiscard]] Result<> join_seams();
  [[nodiscard]] Result<> join_ways();
  [[nodiscard]] Result<> connect_wires();
  [[nodiscard]] Result<> choose_start();
  // These three are in world_subjects.cpp.
  [[nodiscard]] Result<> find_subjects();
  [[nodiscard]] Result<> join_sidings();
  [[nodiscard]] Result<> list_districts();
  [[nodiscard]] std::optional<Vec2> seen_across_seam(StreetId street, Place place) const;

  std::string name_;
  std::vector<Street> streets_;
  Media media_;
  std::map<std::string, std::string, std::less<>> tune_files_;
  std::vector<Home> homes_;  // by object id
  std::map<std::string, EntityId, std::less<>> object_ids_;
  std::map<std::string, StreetId, std::less<>> street_ids_;
  std::vector<EntityId> districts_;
  std::vector<EntityId> keepsakes_;
  EntityId start_ = kNoEntity;
};

}  // namespace handfast
