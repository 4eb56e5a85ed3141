#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/editor/studio.hpp"
#include "client/render/renderer.hpp"

namespace handfast::editor {

// The game's own picture of the unsaved work, with the runners standing at the cursor.
class PreviewPane {
 public:
  explicit PreviewPane(render::Quality quality) : quality_{quality} {}

  // Takes all the room that is left in the window.
  void show(Studio& studio);
  // Whether it would look different on another frame, though nothing else changed.
  [[nodiscard]] bool is_settling() const { return frames_owed_ > 0 || is_behind_; }

 private:
  void follow_world(const Studio& studio);
  void pose(const Studio& studio);
  void paint(glm::ivec2 size);

  render::Quality quality_;
  std::shared_ptr<const World> world_;
  std::optional<render::Renderer> renderer_;
  std::string failure_;
  Micros edited_at_ = 0;
  std::uint64_t revision_ = 0;
  bool is_behind_ = false;

  std::optional<Place> place_;
  std::optional<State> state_;
  Tick first_tick_ = 0;
  int frames_owed_ = 0;

  glm::ivec2 size_{};
  render::GlName framebuffer_;
  render::GlName picture_;
};

}  // namespace handfast::editor
