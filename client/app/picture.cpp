#include "client/app/picture.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "client/app/replay_game.hpp"
#include "client/ui/pane.hpp"
#include "client/ui/replay_bar.hpp"
#include "client/ui/story/captions.hpp"
#include "client/ui/story/finale.hpp"
#include "common/sim/tuning.hpp"

namespace handfast::app {
namespace {

constexpr float kLongestFrameSeconds = 0.25F;
constexpr float kMenusRight = 720;

float in_seconds(Micros length) { return static_cast<float>(length) / kMicrosPerSecond; }

// A time trial ends with its result instead.
std::optional<ui::Finale> finale_in(const Flow& flow) {
  if (!flow.is_in_game() || flow.trial() != nullptr) return std::nullopt;
  const Session& session = flow.game().session();
  return ui::finale_of(*session.world(), session.current());
}

std::vector<ui::Point> runners_on(ui::Canvas& canvas, const Session& session,
                                  const render::Renderer& renderer) {
  constexpr float kMiddle = 0.8F;  // tiles above the feet
  std::vector<ui::Point> middles;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const ui::Pane pane{canvas, session, renderer, seat};
    if (const auto middle = pane.find(seat, kMiddle); pane.shows(middle))
      middles.push_back(*middle);
  }
  return middles;
}

}  // namespace

Result<Picture> Picture::create(std::optional<render::Quality> quality, render::Scenic scenic) {
  auto canvas = ui::Canvas::create();
  if (!canvas) return fail(canvas.error());
  return Picture{std::move(*canvas), quality, scenic};
}

Result<> Picture::draw(Flow& flow, Size pixels, Micros elapsed) {
  const auto frame = frame_of(flow, elapsed);
  if (!frame) return fail(frame.error());
  renderer_->draw(*frame, pixels.width, pixels.height);
  mean_frame_seconds_ += (in_seconds(elapsed) - mean_frame_seconds_) / 16;

  ui::Menu& menu = flow.menu();
  canvas_->begin(pixels.width, pixels.height, flow.profile().settings().larger_text);
  if (flow.is_in_game()) draw_hud(flow);
  menu.draw(*canvas_,
            input::menu_labels(flow.controls().pad_in_use(), flow.profile().settings().bindings));
  flow.messages().draw(*canvas_, menu.is_open() ? kMenusRight : 0, menu.page().is_aside);
  if (shows_debug_overlay_) {
    ui::draw_debug_overlay(*canvas_, flow.game().session(), 1 / mean_frame_seconds_);
  }
  canvas_->end();
  return {};
}

Result<> Picture::skip(const Flow& flow, Size pixels, Micros elapsed) {
  return frame_of(flow, elapsed).map([&](const render::Frame& frame) {
    renderer_->advance(frame, pixels.width, pixels.height);
  });
}

void Picture::aim_at(render::Pixel pointer, Flow& flow) const {
  const Game& game = flow.game();
  if (!flow.is_in_game() || game.session().world() != world_) return;
  for (std::size_t player = 0; player < game.players(); ++player) {
    const std::optional<Seat> seat = game.seat_of(player);
    const auto place = seat ? renderer_->place_at(pointer, *seat) : std::nullopt;
    if (!place) continue;
    const Body& body = game.session().current().runners[*seat].body;
    const auto point = world_->seen_from(body.street, *place);
    if (!point) continue;
    const Vec2 way = *point - body.position;
    flow.controls().player(player).point(way.x.to_float(),
                                         (way.y + tuning::kShoulderHeight).to_float());
  }
}

Result<render::Frame> Picture::frame_of(const Flow& flow, Micros elapsed) {
  const Game& scene = flow.scene();
  const Session& session = scene.session();
  bool cut = std::exchange(game_number_, flow.game_number()) != flow.game_number();
  const ReplayGame* replay = scene.as_replay();
  if (replay != nullptr && replay->session().has_jumped()) cut = true;
  const Settings& settings = flow.profile().settings();
  const render::Quality quality =
      given_quality_.value_or(settings.quality.value_or(suggested_quality_));
  if (std::exchange(quality_, quality) != quality || session.world() != world_) {
    renderer_.reset();
    auto renderer = render::Renderer::create(session.world(), quality_, scenic_);
    if (!renderer) return fail(renderer.error());
    renderer_ = std::move(*renderer);
    world_ = session.world();
    cut = true;
  }

  const auto smoothing = [&session](EntityId entity) {
    const Smoothing offset = session.smoothing(entity);
    return render::Nudge{offset.x, offset.y};
  };
  return render::Frame{
      .previous = &session.previous(),
      .current = &session.current(),
      .between = session.between(),
      .smoothing = smoothing,
      .fresh_events = session.fresh_events(),
      .followed = {scene.follows(0), scene.follows(1)},
      .seconds = std::min(in_seconds(elapsed), kLongestFrameSeconds),
      .cut = cut,
      .foresees = replay == nullptr,
      .recent_events = session.recent_events(),
      .sweeps = !settings.camera_cut,
      .shakes = !settings.no_shake,
      .may_split = flow.is_in_game(),
      .ghosts = flow.trial() != nullptr ? flow.trial()->ghosts() : render::Ghosts{},
      .finale = finale_in(flow).value_or(ui::Finale{}).strength()};
}

void Picture::draw_hud(const Flow& flow) {
  const Session& session = flow.game().session();
  const ui::HudFacts facts = flow.hud_facts();
  const bool is_clear = !flow.menu().is_open();
  if (!is_clear && !flow.menu().page().is_aside) return;
  const State& state = session.current();
  ui::Captions captions = ui::captions_of(*session.world(), state, facts);
  const bool shows_controls = is_clear && flow.profile().settings().shows_controls;
  if (const auto finale = finale_in(flow)) {
    ui::draw_finale(*canvas_, *finale, *session.world(), state);
    captions = {.line = captions.line};
  } else {
    ui::draw_runner_marks(*canvas_, session, *renderer_, facts,
                          captions.line || !captions.advice.empty());
    ui::draw_runner_plates(*canvas_, session, facts);
    if (shows_controls) ui::draw_controls(*canvas_, state, facts);
  }
  if (const Trial* trial = flow.trial()) ui::draw_race_clock(*canvas_, trial->facts());
  if (!is_clear) captions.advice.clear();
  ui::draw_captions(*canvas_, captions, state.tick,
                    ui::draw_announcements(*canvas_, session, facts),
                    runners_on(*canvas_, session, *renderer_));
  if (!shows_controls) return;
  if (const ReplayGame* replay = flow.game().as_replay()) {
    ui::draw_replay_bar(*canvas_, replay->session(), replay->remote(), flow.controls().labels(0));
  }
}

}  // namespace handfast::app
