#include "client/render/works/works.hpp"

namespace handfast::render {

// Bollards in a crate's plum, either side of the runners' way and too close for a crate. They have
// no white lip, since nobody stands on them.
void model_kerb(const Modeller& model, vec2 size) {
  constexpr float kSpacing = 1.2F;
  constexpr Colour kStone = rgb(0x525CA8);
  model.painted(kStone).block({size.x, kStreetFront - kStreetBack}, 0, 0.06F);
  const int count = std::max(1, static_cast<int>(size.x / kSpacing));
  for (int each = 0; each < count; ++each) {
    const float x = size.x * ((static_cast<float>(each) + 0.5F) / static_cast<float>(count) - 0.5F);
    for (const float z : {-0.85F, 0.8F}) {
      const Modeller bollard = model.at({x, 0, z});
      bollard.painted(kStone).lathe({{0.27F, 0}, {0.25F, 0.12F}, {0.19F, 0.17F}, {0.17F, 0.42F}},
                                    10);
      bollard.painted(rgb(0xF6C6D0), Finish::Glowing).lathe({{0.18F, 0.42F}, {0.18F, 0.5F}}, 10);
      bollard.painted(palette::kBlock)
          .lathe({{0.18F, 0.5F}, {0.23F, 0.57F}, {0.21F, 0.7F}, {0.11F, 0.8F}, {0, 0.83F}}, 10);
    }
  }
}

}  // namespace handfast::render
