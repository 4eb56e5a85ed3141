#pragma once

#include <vector>

#include "client/render/frame.hpp"
#include "client/render/street/neighbourhood.hpp"
#include "client/render/view.hpp"

namespace handfast {
struct Art;
struct Decal;
}  // namespace handfast

namespace handfast::render {

// Where the columns of a map lie in the picture: the top of each, from `first` on, and of one more.
struct Columns {
  int first = 0;
  std::vector<Station> stations;
};

// A crate's or a door's own tile, on the front of its model as that stands in one frame.
struct Skin {
  const Art* art = nullptr;
  const Decal* decal = nullptr;
  Columns columns;
  float depth = 0;
};

// Follows the objects that wear their tiles.
class Wardrobe {
 public:
  // The world must outlive it.
  explicit Wardrobe(const World& world);

  // Of those whose models show.
  [[nodiscard]] std::vector<Skin> skins_in(const Frame& frame, const View& view,
                                           const Neighbourhood& neighbourhood) const;

 private:
  struct Wearer {
    const Object* object = nullptr;
    const Art* art = nullptr;
    const Decal* decal = nullptr;
  };

  const World& world_;
  std::vector<Wearer> wearers_;
};

}  // namespace handfast::render
