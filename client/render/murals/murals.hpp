#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "client/render/gpu.hpp"
#include "client/render/murals/panels.hpp"
#include "client/render/view.hpp"

namespace handfast::render {

// Draws a world's own images along its streets: one texture, and a draw call for each panel in
// view. A panel that was not stocked is modelled and uploaded when it is first seen.
class Murals {
 public:
  // The world must outlive it.
  explicit Murals(const World& world);

  // Before the first draw. It does nothing for a world with no art. An image that does not decode
  // gets a warning, and is see-through.
  [[nodiscard]] Result<> load();

  // Uploads the panels nearest to `eye`, and all of them unless there are very many.
  void stock(vec3 eye);

  // Wants blending on, and depths tested but not written. A street whose solidity is 0 is only
  // scenery, and shows no art.
  void draw(const View& view, const std::vector<Skin>& skins,
            const std::function<float(StreetId)>& solidity_of);

 private:
  struct Upload {
    GlName layout;
    GlName vertices;
    GLsizei count = 0;
    std::uint64_t drawn_at = 0;

    void fill(const std::vector<MuralVertex>& with, GLenum usage);
  };

  void upload_album();
  Upload& upload_of(const Panel& panel);

  const World& world_;
  Album album_;
  std::vector<Panel> panels_;
  Program program_;
  GlName texture_;
  std::map<const Panel*, Upload> uploads_;
  std::size_t vertices_ = 0;  // in all of those
  Upload skins_;
  std::uint64_t draws_ = 0;
};

}  // namespace handfast::render
