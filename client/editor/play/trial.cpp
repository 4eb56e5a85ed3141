#include "client/editor/play/trial.hpp"

#include <SDL_keyboard.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <utility>

#include "client/app/flow.hpp"
#include "client/app/frame_pacer.hpp"
#include "client/app/offline_game.hpp"
#include "client/app/picture.hpp"
#include "client/audio/sound.hpp"
#include "client/editor/play/recorded_game.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/clock.hpp"
#include "common/os/files.hpp"
#include "common/os/folders.hpp"

namespace handfast::editor {
namespace {

namespace fs = std::filesystem;

// The player's settings, but none of their saves.
app::UserFolders settings_only() {
  const Result<fs::path> config = os::config_folder();
  return {.config = config ? std::optional{*config} : std::nullopt};
}

float share_of(int percent) { return static_cast<float>(percent) / 100; }

Result<StreetId> compile_street(Studio& studio) {
  const edit::Preview& compiled = studio.compile_now();
  const std::optional<StreetId> street = studio.compiled_street();
  if (street && studio.map()) return *street;
  if (compiled.problems.empty()) return fail("there is no street to play");
  return fail("it cannot be played yet: " + compiled.problems.front().text);
}

const Object& nearest_checkpoint(const World& world, Place place) {
  const Object* nearest = &world.object(world.start());
  double least = std::numeric_limits<double>::max();
  for (const Object& object : world.street(place.street).objects) {
    const double gap = length(point_of(object.area.foot()) - point_of(place.position));
    if (object.kind != ObjectClass::Checkpoint || gap >= least) continue;
    least = gap;
    nearest = &object;
  }
  return *nearest;
}

// Bots may begin only at a checkpoint that is open.
Result<> write_route(Studio& studio, const fs::path& file, const std::string& route,
                     const Object& checkpoint) {
  if (auto written = os::write_text(file, route); !written) return written;
  std::string news = "Wrote " + file.string() + ".";
  const auto ref = edit::find_object(studio.project, checkpoint.name);
  if (ref && !checkpoint.flag(Property::Open) && !checkpoint.flag(Property::Start)) {
    if (auto opened = edit::set_property(studio.project, *ref, "open", "true"); !opened) {
      return opened;
    }
    news += " " + checkpoint.name + " is now open.";
  }
  if (!studio.project.unsaved().empty()) news += " Save the world for bots to play it.";
  studio.desk.tell(news);
  return {};
}

void ask_to_keep(Studio& studio, const std::string& route, const Object& checkpoint) {
  studio.desk.dialogs.ask_for_text(
      "Keep the route", "Bots will play it from " + checkpoint.name + ", just as you did.",
      studio.street, "Keep", [&studio, route, checkpoint](const std::string& name) -> Result<> {
        if (name.find('/') != std::string::npos) return fail("a route's name cannot hold a /");
        const fs::path file = studio.project.folder() / "routes" / (name + ".route");
        std::error_code ignored;
        if (fs::exists(file, ignored)) return fail("there is a route of that name already");
        return write_route(studio, file, route, checkpoint);
      });
}

}  // namespace

struct Trial::Stage {
  explicit Stage(app::Picture made) : picture{std::move(made)} {}

  [[nodiscard]] static Result<> prepare(std::unique_ptr<Stage>& stage, render::Quality quality) {
    if (stage) return {};
    return app::Picture::create(quality, render::Scenic::BuiltAsNeeded).map([&](app::Picture made) {
      stage = std::make_unique<Stage>(std::move(made));
    });
  }

  void begin(app::Content content, std::unique_ptr<app::Game> game) {
    flow.emplace(options, profile, std::move(content), std::move(game));
    flow->call_pause("Editor");
    sound.emplace(os::assets_folder().value_or("assets") / "audio",
                  [](const std::string& warning) { cli::report("handfast-editor", {warning}); });
    const app::Settings& settings = profile.settings();
    sound->set_volumes({share_of(settings.master_volume), share_of(settings.music_volume),
                        share_of(settings.effects_volume)});
    pacer = {};
    shown_at.reset();
  }

  app::Options options{.mode = app::Mode::Solo, .unsaved = true};
  app::Profile profile{settings_only()};
  app::Picture picture;
  std::optional<app::Flow> flow;
  std::optional<audio::Sound> sound;
  app::FramePacer pacer;
  std::optional<Micros> shown_at;
  SDL_Point pointer{};
  EntityId recorded_from = kNoEntity;
};

Trial::Trial(render::Quality quality) : quality_{quality} {}

Trial::~Trial() = default;

Result<> Trial::play(Studio& studio, Point from) {
  const Result<StreetId> street = compile_street(studio);
  if (!street) return fail(street.error());
  auto world = edit::starting_at(*studio.compiled().world, *street, studio.footing_near(from));
  if (!world) return fail(world.error());
  if (auto ready = Stage::prepare(stage_, quality_); !ready) return ready;

  app::Content content{.world = std::make_shared<const World>(std::move(*world))};
  auto game = app::solo_game(stage_->options, content);
  if (!game) return fail(game.error());
  stage_->recorded_from = kNoEntity;
  stage_->begin(std::move(content), std::move(*game));
  return {};
}

Result<> Trial::record(Studio& studio, Point from) {
  const Result<StreetId> street = compile_street(studio);
  if (!street) return fail(street.error());
  if (auto ready = Stage::prepare(stage_, quality_); !ready) return ready;

  const std::shared_ptr<const World> world = studio.compiled().world;
  const EntityId checkpoint = nearest_checkpoint(*world, {*street, studio.footing_near(from)}).id;
  auto game = RecordedGame::open(world, checkpoint);
  if (!game) return fail(game.error());
  stage_->recorded_from = checkpoint;
  stage_->begin({.world = world}, std::move(*game));
  return {};
}

void Trial::stop(Studio& studio) {
  if (const auto* game = dynamic_cast<const RecordedGame*>(&stage_->flow->game())) {
    ask_to_keep(studio, game->route(), game->session().world()->object(stage_->recorded_from));
  }
  stage_->sound.reset();
  stage_->flow.reset();
  SDL_StartTextInput();
}

bool Trial::is_running() const { return stage_ && stage_->flow; }

bool Trial::is_recording() const { return is_running() && stage_->recorded_from != kNoEntity; }

void Trial::handle(const SDL_Event& event, app::Size points) {
  if (event.type == SDL_MOUSEMOTION) stage_->pointer = {event.motion.x, event.motion.y};
  stage_->flow->handle(event, points);
}

Result<bool> Trial::run_frame(app::Size points, app::Size pixels) {
  Stage& stage = *stage_;
  app::Flow& flow = *stage.flow;
  // A pad has no Escape, and asks for the pause menu instead.
  if (flow.menu().is_open() || flow.ending()) return false;

  const float density = static_cast<float>(pixels.width) / static_cast<float>(points.width);
  stage.picture.aim_at({static_cast<float>(stage.pointer.x) * density,
                        static_cast<float>(stage.pointer.y) * density},
                       flow);
  const Micros now = stage.pacer.time_frame(os::now());
  flow.advance(now);
  const app::Game& game = flow.game();
  stage.sound->follow(game.session(), {game.follows(0), game.follows(1)});
  const Micros elapsed = now - std::exchange(stage.shown_at, now).value_or(now);
  return stage.picture.draw(flow, pixels, elapsed).map([] { return true; });
}

const State& Trial::state() const { return stage_->flow->game().session().current(); }

ui::HudFacts Trial::hud_facts() const { return stage_->flow->hud_facts(); }

Seat Trial::steered() const { return stage_->flow->game().seat_of(0).value_or(0); }

}  // namespace handfast::editor
