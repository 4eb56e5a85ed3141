#include "client/app/picture.hpp"

#include <algorithm>
#include <utility>

#include "client/app/replay_game.hpp"
#include "client/ui/replay_bar.hpp"
#include "client/ui/widgets.hpp"

namespace handfast::app {
namespace {

constexpr float kLongestFrameSeconds = 0.25F;
constexpr float kNoticeTop = 28;

float in_seconds(Micros length) { return static_cast<float>(length) / kMicrosPerSecond; }

}  // namespace

Result<Picture> Picture::create(std::optional<render::Quality> quality) {
  auto canvas = ui::Canvas::create();
  if (!canvas) return fail(canvas.error());
  return Picture{std::move(*canvas), quality.value_or(render::suggested_quality())};
}

Result<> Picture::draw(Flow& flow, Size pixels, Micros elapsed) {
  const auto frame = frame_of(flow, elapsed);
  if (!frame) return fail(frame.error());
  renderer_->draw(*frame, pixels.width, pixels.height);
  mean_frame_seconds_ += (in_seconds(elapsed) - mean_frame_seconds_) / 16;

  const Game& game = flow.game();
  const ui::HudFacts facts = game.hud_facts(flow.controls());
  canvas_->begin(pixels.width, pixels.height);
  if (ui::Menu* menu = flow.menu()) {
    menu->draw(*canvas_);
    if (flow.is_paused() && game.as_replay() == nullptr)
      ui::draw_moves(*canvas_, game.session().current(), facts);
  } else {
    draw_hud(game, facts);
    if (const ReplayGame* replay = game.as_replay(); replay != nullptr && shows_controls_) {
      ui::draw_replay_bar(*canvas_, replay->session(), replay->remote(), flow.controls().labels(0));
    }
  }
  if (shows_debug_overlay_) {
    ui::draw_debug_overlay(*canvas_, game.session(), 1 / mean_frame_seconds_);
  }
  canvas_->end();
  return {};
}

Result<> Picture::skip(const Flow& flow, Size pixels, Micros elapsed) {
  return frame_of(flow, elapsed).map([&](const render::Frame& frame) {
    renderer_->advance(frame, pixels.width, pixels.height);
  });
}

Result<render::Frame> Picture::frame_of(const Flow& flow, Micros elapsed) {
  const Game& scene = flow.scene();
  const Session& session = scene.session();
  bool cut = std::exchange(game_number_, flow.game_number()) != flow.game_number();
  const ReplayGame* replay = scene.as_replay();
  if (replay != nullptr && replay->session().has_jumped()) cut = true;
  if (session.world() != world_) {
    renderer_.reset();
    auto renderer = render::Renderer::create(session.world(), quality_);
    if (!renderer) return fail(renderer.error());
    renderer_ = std::move(*renderer);
    world_ = session.world();
    cut = true;
  }

  const auto smoothing = [&session](EntityId entity) {
    const Smoothing offset = session.smoothing(entity);
    return render::Nudge{offset.x, offset.y};
  };
  return render::Frame{.previous = &session.previous(),
                       .current = &session.current(),
                       .between = session.between(),
                       .smoothing = smoothing,
                       .fresh_events = session.fresh_events(),
                       .followed = {scene.follows(0), scene.follows(1)},
                       .seconds = std::min(in_seconds(elapsed), kLongestFrameSeconds),
                       .cut = cut,
                       .foresees = replay == nullptr};
}

void Picture::draw_hud(const Game& game, const ui::HudFacts& facts) {
  const Session& session = game.session();
  if (session.world()) {
    ui::draw_runner_marks(*canvas_, session, *renderer_, facts);
    if (shows_controls_) ui::draw_controls(*canvas_, session.current(), facts);
  }
  if (const auto notice = ui::notice_for(session, facts)) {
    ui::draw_notice(*canvas_, kNoticeTop, notice->heading, notice->detail);
  }
}

}  // namespace handfast::app
