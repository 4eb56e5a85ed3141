#pragma once

#include <set>

#include "client/render/frame.hpp"
#include "client/render/props/layers.hpp"
#include "client/render/street/neighbourhood.hpp"

namespace handfast::render {

// The placed objects whose look depends on the state. Those in view are modelled every frame.
class Props {
 public:
  // The world must outlive it.
  explicit Props(const World& world);

  void update(const Frame& frame);

  // A street that is only scenery shows none.
  void model(const Layers& layers, const Frame& frame, const View& view,
             const Neighbourhood& neighbourhood, float clock) const;

 private:
  struct Fixture {
    const Object* object = nullptr;
    Bounds bounds;  // of everywhere that it can be
  };

  void model_fixture(const Layers& layers, const Object& object, const Frame& frame,
                     float clock) const;

  const World& world_;
  std::vector<std::vector<Fixture>> fixtures_;  // by street
  std::vector<const Object*> crates_;
  std::set<EntityId> reached_;  // the state holds only the latest checkpoints
};

}  // namespace handfast::render
