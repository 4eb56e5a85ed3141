#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "client/render/camera.hpp"

namespace handfast::render {

// A part of the picture, and what it shows.
struct Pane {
  View view;
  vec2 moon{};     // as moon_ray() gives it
  vec2 corner{0};  // its top left and its size, as shares of the picture
  vec2 size{1};
  std::array<bool, kSeats> followed{true, true};
};

// One picture while the runners are together, and a pane each once they part. The two panes begin
// and end as the halves of the shared picture, so neither change is a cut.
class Split {
 public:
  void update(const World& world, const Frame& frame, float aspect);

  // One, or two from the top left.
  [[nodiscard]] const std::vector<Pane>& panes() const { return panes_; }
  [[nodiscard]] std::size_t pane_of(Seat seat) const {
    return panes_.size() > 1 && seat != first_ ? 1 : 0;
  }
  // From 0 for one picture to 1 for two.
  [[nodiscard]] float parting() const { return ease(0, 1, progress_); }

 private:
  void lay_out(const View& shared, std::array<vec3, kSeats> chests, float aspect);

  Camera shared_;
  std::array<Camera, kSeats> own_;
  bool placed_ = false;
  bool apart_ = false;
  float progress_ = 0;
  bool stacked_ = false;
  Seat first_ = 0;  // who has the left or the upper pane
  std::vector<Pane> panes_{1};
};

}  // namespace handfast::render
