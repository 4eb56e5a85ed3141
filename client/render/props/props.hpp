#pragma once

#include <set>

#include "client/render/frame.hpp"
#include "client/render/patch.hpp"

namespace handfast::render {

// The placed objects whose look depends on the state. Those in view are modelled every frame.
class Props {
 public:
  // The world must outlive it.
  explicit Props(const World& world);

  void update(const Frame& frame);

  // Adds the flames of lit checkpoints to `lamps`.
  void model(Patch& patch, std::vector<vec3>& lamps, const Frame& frame, const View& view,
             float clock) const;

 private:
  struct Fixture {
    const Object* object = nullptr;
    Bounds bounds;  // of everywhere that it can be
  };

  const World& world_;
  std::vector<Fixture> fixtures_;
  std::vector<const Object*> crates_;
  std::set<EntityId> reached_;  // the state holds only the latest checkpoints
};

}  // namespace handfast::render
