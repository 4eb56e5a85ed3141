#pragma once

#include <memory>
#include <optional>

#include "client/app/flow.hpp"
#include "client/render/renderer.hpp"
#include "client/ui/canvas.hpp"

namespace handfast::app {

// Draws the world, and the HUD or a menu over it, into the bound framebuffer.
class Picture {
 public:
  // `quality` overrides the settings.
  [[nodiscard]] static Result<Picture> create(std::optional<render::Quality> quality,
                                              render::Scenic scenic = render::Scenic::BuiltAhead);

  // `elapsed` is the time since the last call of either.
  [[nodiscard]] Result<> draw(Flow& flow, Size pixels, Micros elapsed);
  // For a frame that nobody will see: the camera and the scarves still move on.
  [[nodiscard]] Result<> skip(const Flow& flow, Size pixels, Micros elapsed);

  // Tells each player's input where that pixel of the last picture lies from their runner.
  void aim_at(render::Pixel pointer, Flow& flow) const;

  void toggle_debug_overlay() { shows_debug_overlay_ = !shows_debug_overlay_; }

 private:
  Picture(std::unique_ptr<ui::Canvas> canvas, std::optional<render::Quality> quality,
          render::Scenic scenic)
      : canvas_{std::move(canvas)}, given_quality_{quality}, scenic_{scenic} {}

  // Also makes sure that the renderer is for the scene's world.
  [[nodiscard]] Result<render::Frame> frame_of(const Flow& flow, Micros elapsed);
  void draw_hud(const Flow& flow);

  std::unique_ptr<ui::Canvas> canvas_;
  std::optional<render::Quality> given_quality_;
  render::Scenic scenic_;
  render::Quality suggested_quality_ = render::suggested_quality();
  render::Quality quality_{};  // the renderer's
  std::shared_ptr<const World> world_;
  std::optional<render::Renderer> renderer_;
  int game_number_ = 0;
  double mean_frame_seconds_ = 1.0 / kTicksPerSecond;
  bool shows_debug_overlay_ = false;
};

}  // namespace handfast::app
