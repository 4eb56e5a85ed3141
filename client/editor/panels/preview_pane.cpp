#include "client/editor/panels/preview_pane.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "common/os/clock.hpp"
#include "common/sim/step.hpp"

namespace handfast::editor {
namespace {

// A renderer is made for one world, which is too slow to do at each dab of a brush.
constexpr Micros kQuietFirst = kMicrosPerSecond / 4;
// With more, making one would stall each edit, so the preview waits to be asked.
constexpr std::size_t kMostStreetsToFollow = 200;
// Far scenery is built on another thread, and arrives over a few frames.
constexpr int kFramesToSettle = 2;

}  // namespace

void PreviewPane::show(Studio& studio) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  follow_world(studio);
  pose(studio);
  if (!renderer_ || !state_ || room.x < 1 || room.y < 1) {
    frames_owed_ = 0;
    // A street that is newer than the preview has no picture to put a button on.
    if (!state_ && studio.compiled().world && studio.compiled().world != world_) renderer_.reset();
    ImGui::SetCursorPos({12, 10});
    return paragraph(failure_.empty() ? "The preview shows once the street compiles." : failure_);
  }

  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  const glm::ivec2 size{room.x * density, room.y * density};
  if (size != size_) frames_owed_ = kFramesToSettle;
  if (frames_owed_ > 0) paint(size);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddImage(texture_id(picture_), corner, corner + room, {0, 1}, {1, 0});

  bool& is_large = studio.desk.has_large_preview;
  ImGui::SetCursorScreenPos(corner + ImVec2{room.x - 30, 5});
  if (toggle("preview size", is_large ? "↘" : "↖", false, {25, 0})) is_large = !is_large;
  tooltip(is_large ? "Make the preview small" : "Make the preview large");

  if (is_behind_ || !studio.compiled().world || studio.compiled().world == world_) return;
  ImGui::SetCursorScreenPos(corner + ImVec2{5, 5});
  if (main_button("Update", "In a world of this size, the preview follows edits when asked.")) {
    renderer_.reset();
  }
}

void PreviewPane::follow_world(const Studio& studio) {
  const Micros now = os::now();
  const std::uint64_t revision = studio.project.revision();
  if (std::exchange(revision_, revision) != revision && renderer_) edited_at_ = now;
  const std::shared_ptr<const World>& latest = studio.compiled().world;
  is_behind_ = latest && latest != world_ &&
               (!renderer_ || latest->streets().size() <= kMostStreetsToFollow);
  if (!is_behind_ || now - edited_at_ < kQuietFirst) return;

  renderer_.reset();
  world_ = latest;
  place_.reset();
  auto made = render::Renderer::create(world_, quality_, render::Scenic::BuiltAsNeeded);
  failure_ = made ? "" : as_sentence(made.error().message);
  if (made) renderer_ = std::move(*made);
}

void PreviewPane::pose(const Studio& studio) {
  const std::optional<StreetId> street = world_ ? world_->find_street(studio.street) : std::nullopt;
  if (!street || !studio.map()) return state_.reset();

  // With no cursor in sight it follows the view in strides, so that panning seldom repaints it.
  constexpr double kStride = 8;
  Point focus = studio.focus();
  if (focus != studio.cursor) focus.x = snapped(focus, kStride).x;
  const Place place{*street, studio.footing_near(focus)};
  if (std::exchange(place_, place) != place || !state_) {
    State state = initial_state(*world_, world_->start());
    for (Seat seat = 0; seat < kSeats; ++seat) {
      const Vec2 aside{seat == 0 ? -0.5_fx : 0.5_fx, {}};
      state.runners[seat].body = {.street = place.street, .position = place.position + aside};
    }
    Events unheard;
    step(*world_, state, {}, unheard);  // which wakes their street
    first_tick_ = state.tick;
    state_ = std::move(state);
    frames_owed_ = kFramesToSettle;
  }
  // Platforms are functions of the tick.
  const Tick tick = first_tick_ + studio.tick();
  if (std::exchange(state_->tick, tick) != tick) frames_owed_ = std::max(frames_owed_, 1);
}

void PreviewPane::paint(glm::ivec2 size) {
  --frames_owed_;
  GLint window = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &window);
  if (std::exchange(size_, size) != size) {
    framebuffer_ = render::make_framebuffer();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    picture_ = render::attach_colour_texture(size);
    // The game leaves its picture's opacity to chance.
    glBindTexture(GL_TEXTURE_2D, picture_.get());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
  renderer_->draw({.previous = &*state_, .current = &*state_, .cut = true, .shakes = false}, size.x,
                  size.y);
  glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(window));
}

}  // namespace handfast::editor
