#include <gmock/gmock.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "client/app/trial/ghost_file.hpp"
#include "client/ui/story/captions.hpp"
#include "client/ui/story/finale.hpp"
#include "client/ui/story/street_map.hpp"
#include "client/ui/wording.hpp"
#include "common/os/files.hpp"
#include "common/sim/step.hpp"
#include "tests/unit/app/sitting.hpp"

namespace handfast::app {
namespace {

namespace fs = std::filesystem;
using input::Control;
using testing::ElementsAre;
using testing::HasSubstr;

// One flat street through two districts. Neither checkpoint is open.
constexpr const char* kTale = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="64" height="12" tilewidth="1" tileheight="1">
 <objectgroup id="1" name="objects">
  <object id="1" type="blocker" x="0" y="10" width="64" height="2"/>
  <object id="2" name="gate" type="checkpoint" x="3" y="10">
   <properties><property name="start" type="bool" value="true"/></properties><point/></object>
  <object id="3" name="low" type="district" x="0" y="1"><properties>
   <property name="title" value="Low Town"/><property name="checkpoint" value="gate"/>
   <property name="number" type="int" value="1"/></properties><point/></object>
  <object id="4" type="hint" x="0" y="4" width="7" height="6"><properties>
   <property name="seconds" type="float" value="0"/>
   <property name="text" value="Press {jump}."/></properties></object>
  <object id="5" type="line" x="9" y="4" width="2" height="6"><properties>
   <property name="speaker" value="She"/><property name="text" value="100%s &lt;b&gt;"/>
   </properties></object>
  <object id="6" type="keepsake" x="14" y="10"><point/></object>
  <object id="7" name="high" type="district" x="22" y="1"><properties>
   <property name="title" value="High Town"/><property name="checkpoint" value="stair"/>
   <property name="number" type="int" value="2"/></properties><point/></object>
  <object id="8" name="stair" type="checkpoint" x="24" y="10"><point/></object>
  <object id="9" type="keepsake" x="30" y="2"><point/></object>
  <object id="10" type="ending" x="40" y="4" width="20" height="6"><properties>
   <property name="text" value="At first.  Last? "/></properties></object>
  <object id="11" name="step" type="trigger" x="18" y="4" width="2" height="6"/>
  <object id="12" name="solved" type="flag" x="18" y="1">
   <properties><property name="wired_to" value="step"/></properties><point/></object>
 </objectgroup>
</map>)";

std::string spelled(const std::vector<ui::Token>& tokens) {
  std::string text;
  for (const ui::Token& token : tokens) {
    text += (token.follows_space ? " " : "") + (token.is_key ? "[" + token.text + "]" : token.text);
  }
  return text;
}

std::vector<std::string> labels_of(const ui::MenuPage& page) {
  std::vector<std::string> labels;
  labels.reserve(page.items.size());
  for (const ui::MenuItem& item : page.items) labels.push_back(item.label);
  return labels;
}

class Tale : public Menus {
 protected:
  void SetUp() override {
    ASSERT_TRUE(me->flow.choose_world(scratch.write("me/data/worlds/tale.tmx", kTale)));
  }

  void reopen() {
    restart();
    ASSERT_TRUE(me->flow.choose_world(scratch / "me/data/worlds/tale.tmx"));
  }

  void unlock() const { me->profile.records("tale").note_finished(); }

  // Both, on the couch.
  bool run_until(const std::function<bool()>& done) const {
    for (const SDL_Scancode key : {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT}) me->hold(key);
    for (Ticks tick = 0; tick < 3000 && !done(); ++tick) me->run(1);
    for (const SDL_Scancode key : {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT}) {
      me->send(test::key_event(SDL_KEYUP, key));
    }
    return done();
  }
  [[nodiscard]] bool run_to_page(const std::string& name) const {
    return run_until([&] { return me->page().name == name; });
  }

  // Low Town, with a rest on the way. Returns the time.
  Ticks race(Ticks rest) const {
    me->run(20);
    EXPECT_TRUE(run_until([&] { return me->own().body.position.x > 12_fx; }));
    me->run(rest);
    EXPECT_TRUE(run_to_page("result"));
    return me->flow.trial()->facts().time;
  }

  [[nodiscard]] const World& world() const { return *me->flow.game().session().world(); }
  [[nodiscard]] ui::Captions captions() const {
    return ui::captions_of(world(), me->state(), me->flow.hud_facts());
  }
  [[nodiscard]] fs::path ghost_file() const { return scratch / "me/data/records/tale/low.ghost"; }
  [[nodiscard]] Bytes bytes_of(const fs::path& file) const {
    return os::read_file(file, kMaxGhostBytes).value();
  }
  [[nodiscard]] Ticks best_time() const { return decode_ghost(bytes_of(ghost_file()))->time; }
};

TEST(Advice, PlaceholdersBecomeEachReadersKeysAndAllElseStaysText) {
  std::vector<ui::Reader> readers{{Role::Alchemist}, {Role::Striker}};
  readers[0].labels[Control::Left] = "A";
  readers[0].labels[Control::Right] = "D";
  readers[0].labels[Control::Jump] = "Space";
  readers[0].labels[Control::CyclePotion] = "C";
  readers[1].labels[Control::Jump] = "/";
  const std::span alone = std::span{readers}.first(1);

  EXPECT_EQ(spelled(ui::tokens_of("{move},\r\n then ({ Jump }) {potion}", alone)),
            "[A][D], then ([Space]) [C]");
  EXPECT_EQ(spelled(ui::tokens_of("{jump}!", readers)), "[Space][/]!");
  EXPECT_EQ(ui::tokens_of("{jump}", readers)[1].whose, Role::Striker);
  EXPECT_TRUE(ui::tokens_of("{jump}", readers)[1].has_emblem);
  EXPECT_FALSE(ui::tokens_of("{jump}", alone)[0].has_emblem);
  EXPECT_EQ(spelled(ui::tokens_of("{throw}", readers)), "[Throw: not bound]");
  EXPECT_EQ(spelled(ui::tokens_of("{} {fly} {{jump}} %n \x01 {", alone)),
            "{} {fly} {[Space]} %n ? {");
}

TEST(Clocks, RoundDownAndGrowAnHour) {
  EXPECT_EQ(ui::clock_text(59), "0:00");
  EXPECT_EQ(ui::clock_text(3599 * kTicksPerSecond), "59:59");
  EXPECT_EQ(ui::clock_text(3723 * kTicksPerSecond), "1:02:03");
  EXPECT_EQ(ui::race_clock_text(61 * kTicksPerSecond + 3), "1:01.05");
}

TEST_F(Tale, AHintNamesTheDeviceThatWasTouchedLast) {
  me->choose({"Solo", "Start"});
  me->run(10);
  ASSERT_EQ(captions().advice.size(), 1U);
  EXPECT_EQ(spelled(captions().advice[0].tokens), "Press [Space].");

  test::VirtualPad pad;
  pump();
  pad.set(SDL_CONTROLLER_BUTTON_Y, true);
  pump();
  EXPECT_EQ(spelled(captions().advice[0].tokens), "Press [A].");
}

TEST_F(Tale, TitlesLinesAndTheCountComeAndGo) {
  me->choose({"Couch play", "Start"});
  me->run(100);
  EXPECT_EQ(captions().district.value().text, "Low Town");
  EXPECT_EQ(captions().district.value().strength, 1);
  EXPECT_EQ(spelled(captions().advice.at(0).tokens), "Press [Space][/].");
  EXPECT_FALSE(captions().line || captions().keepsake);

  ASSERT_TRUE(run_until([&] { return captions().keepsake.has_value(); }));
  EXPECT_EQ(captions().keepsake->text, "1 of 2");
  EXPECT_EQ(captions().line.value().heading + ": " + captions().line.value().text,
            "She: 100%s <b>");
  EXPECT_TRUE(captions().advice.empty());
  me->run(300);
  EXPECT_FALSE(captions().line || captions().keepsake || captions().district);

  ASSERT_TRUE(run_until([&] { return captions().district.has_value(); }));
  EXPECT_EQ(captions().district->heading + " " + captions().district->text, "II High Town");

  reopen();
  me->choose({"Continue", "On the couch", "Play on the couch"});
  me->run(10);
  EXPECT_FALSE(captions().keepsake) << "one found in an earlier sitting is no news";
}

TEST_F(Tale, AReplayShowsTheSameHintsLinesAndTimes) {
  me->choose({"Settings", "Record games", "Back", "Couch play", "Start"});
  ASSERT_TRUE(run_until([&] { return captions().keepsake.has_value(); }));
  const Ticks time = total_time(world(), me->state());
  me->run(5);
  me->pause_and_choose("Leave");

  me->choose({"Watch", "2"});
  me->run(10);
  EXPECT_EQ(spelled(captions().advice.at(0).tokens), "Press [Space].");
  for (Ticks tick = 0; tick < 600 && !captions().keepsake; ++tick) me->run(1);
  EXPECT_EQ(captions().line.value().heading, "She");
  EXPECT_EQ(total_time(world(), me->state()), time);
}

TEST_F(Tale, TakeHandShowsOnlyToOneWhoIsOfferedAHand) {
  me->choose({"Couch play", "Start"});
  me->run(10);
  const auto placing = [&](Seat seat) {
    return ui::wording_of(world(), me->state(), seat, {Action::TakeHand}, false).placing;
  };
  EXPECT_EQ(placing(1), ui::Placing::Nowhere);
  me->hold(SDL_SCANCODE_LSHIFT);
  me->run(2);
  EXPECT_EQ(placing(0), ui::Placing::Nowhere);
  EXPECT_EQ(placing(1), ui::Placing::OverHead);
}

TEST_F(Tale, TheMapHasTimesAndLanternsAndHidesWhatIsStillToCome) {
  me->choose({"Couch play", "Start"});
  me->run(120);
  ASSERT_TRUE(run_until([&] { return captions().keepsake.has_value(); }));
  me->pause_and_choose("Map");
  EXPECT_THAT(labels_of(me->page()), ElementsAre("All of it", "Low Town", "· · ·", "Back"));
  EXPECT_THAT(me->page().note, HasSubstr("Lanterns found: 1 of 2"));
  EXPECT_EQ(me->page().items[1].value, "0:03");

  test::VirtualPad pad;
  pump();
  pad.set(SDL_CONTROLLER_BUTTON_DPAD_DOWN, true);
  pump();
  EXPECT_EQ(me->flow.menu().chosen()->detail, "You are here. Lanterns found: 1 of 1.");
  pad.set(SDL_CONTROLLER_BUTTON_B, true);
  pump();
  EXPECT_EQ(me->page().name, "pause");
}

TEST_F(Menus, TheMapDrawsOnlyWalkedStreetsAndTheStartOfTheNext) {
  me->flow.draft().start = "story_start";
  me->choose({"Solo", "Start"});
  me->run(5);
  const World& yard = *me->flow.game().session().world();
  const ui::StreetMap map = ui::map_of(yard, me->state());
  ASSERT_EQ(map.walked.size(), 1U);
  EXPECT_EQ(map.walked[0].street, me->own().body.street);
  EXPECT_EQ(map.walked[0].district, me->state().story.district);
  ASSERT_FALSE(map.untaken.empty());
  for (const ui::StreetMap::Road& road : map.untaken) {
    EXPECT_LT(length(road.points.back() - road.points.front()), 20);
  }
  EXPECT_LT(length(map.runners.at(0).at - map.walked[0].points.front()), 5);
}

TEST_F(Tale, TheEndingHoldsThePairThenShowsTheCreditsOnceAndUnlocksTheRest) {
  me->choose({"Couch play"});
  EXPECT_THAT(labels_of(me->page()), testing::Not(testing::Contains("Time trial")));
  me->choose({"Start"});
  ASSERT_TRUE(run_until([&] { return ui::finale_of(world(), me->state()).has_value(); }));
  EXPECT_THAT(ui::finale_of(world(), me->state())->verses, ElementsAre("At first.", "Last?"));
  ASSERT_TRUE(run_to_page("credits"));
  EXPECT_LT(me->own().body.position.x, 45_fx) << "they steered right all through it";
  EXPECT_TRUE(me->state().link.is_clasped());

  me->choose({"Go on"});
  EXPECT_THAT(labels_of(me->page()),
              ElementsAre("Walk on", "Map", "Choose a district", "Time trial", "Leave"));
  me->choose({"Walk on"});
  EXPECT_TRUE(run_until([&] { return me->own().body.position.x > 50_fx; }));
  me->run(200);
  EXPECT_TRUE(me->is_playing());
  EXPECT_FALSE(ui::finale_of(world(), me->state()));

  reopen();
  me->choose({"Solo", "Choose a district", "High Town"});
  me->run(5);
  EXPECT_EQ(checkpoint(), "stair");
  EXPECT_FALSE(me->state().story.finished);
  reopen();
  me->choose({"Continue"});
  EXPECT_EQ(me->page().items.size(), 3U) << "the finished game is kept";
}

TEST_F(Tale, ATrialKeepsOnlyTheBestRunAndItsGhostsRetraceIt) {
  unlock();
  me->choose({"Couch play", "Time trial", "Low Town"});
  me->run(200);
  EXPECT_EQ(me->flow.trial()->facts().time, 0U) << "the clock waits for them";
  const Ticks first = race(60);
  EXPECT_THAT(me->page().note, HasSubstr("first time"));
  EXPECT_EQ(best_time(), first);

  me->choose({"Try again"});
  me->run(20);
  ASSERT_TRUE(run_until([&] { return me->own().body.position.x > 11_fx; }));
  const render::Ghosts ghosts = me->flow.trial()->ghosts();
  ASSERT_NE(ghosts.current, nullptr);
  EXPECT_NEAR(ghosts.current->runner(me->own().role).body.position.x.to_double(),
              me->own().body.position.x.to_double(), 0.01);
  me->run(120);
  ASSERT_TRUE(run_to_page("result"));
  EXPECT_THAT(me->page().note, HasSubstr("behind your best"));
  EXPECT_EQ(best_time(), first);

  me->choose({"Try again"});
  const Ticks third = race(30);
  EXPECT_EQ(third, first - 30);
  EXPECT_THAT(me->page().note, HasSubstr("A new best, by 0:00.50"));
  me->choose({"Time trial"});
  EXPECT_EQ(me->page().items[0].value, ui::race_clock_text(third));
  reopen();
  EXPECT_EQ(me->page().items[0].label, "Host") << "a trial leaves nothing to continue";
}

TEST_F(Tale, RestartingTheFirstSectionRestartsTheClockAndTheLastDistrictEndsAtTheEnding) {
  unlock();
  me->choose({"Couch play", "Time trial", "High Town"});
  me->run(5);
  ASSERT_TRUE(run_until([&] { return me->flow.trial()->facts().time > 30; }));
  me->pause_and_choose("Restart section");
  me->run(120);
  EXPECT_EQ(me->flow.trial()->stage(), Trial::Stage::Ready);
  ASSERT_TRUE(run_to_page("result"));
  EXPECT_NEAR(me->flow.trial()->facts().time, 100, 25);
}

TEST_F(Tale, ARestartCannotShortenATrial) {
  unlock();
  me->choose({"Couch play", "Time trial", "Low Town"});
  me->run(5);
  const EntityId flag = world().find_object("solved")->id;
  ASSERT_TRUE(run_until([&] { return me->state().devices.get(flag).on; }));
  me->pause_and_choose("Restart section");
  me->run(120);
  EXPECT_GT(me->flow.trial()->facts().time, 200U) << "what was solved stays so";

  me->pause_and_choose("Leave");
  me->choose({"Couch play", "Time trial", "High Town"});
  me->run(5);
  ASSERT_TRUE(run_until([&] { return me->state().story.finished; }));
  const Ticks time = me->flow.trial()->facts().time;
  me->pause_and_choose("Restart section");
  ASSERT_TRUE(run_to_page("result"));
  EXPECT_EQ(me->flow.trial()->facts().time, time);
}

TEST_F(Tale, ABrokenGhostIsReportedAndKept) {
  unlock();
  scratch.write("me/data/records/tale/low.ghost", "HFGHOST\n\x01 and then nonsense, at length");
  const Bytes broken = bytes_of(ghost_file());
  me->choose({"Couch play", "Time trial"});
  EXPECT_THAT(me->page().problem, HasSubstr("low.ghost: it is damaged"));
  me->choose({"Low Town"});
  me->run(2);
  EXPECT_THAT(me->flow.messages().lines().back().text, HasSubstr("no ghost to race"));
  EXPECT_EQ(bytes_of(ghost_file()), broken);

  const Ticks time = race(0);
  EXPECT_EQ(best_time(), time);
  EXPECT_EQ(bytes_of(ghost_file().string() + ".broken"), broken);
}

TEST_F(Tale, AHostedTrialWaitsForTheFriendAndEachKeepsTheirOwnGhost) {
  unlock();
  me->choose({"Host", "Time trial", "High Town"});
  ASSERT_TRUE(comes([&] { return me->page().name == "invitation"; })) << me->page().problem;
  EXPECT_EQ(checkpoint(), "stair");
  EXPECT_EQ(me->flow.trial()->stage(), Trial::Stage::Gathering);

  bring_guest();
  guest->join(me->invite());
  const auto is_ready = [](const Sitting& sitting) {
    return sitting.is_playing() && sitting.flow.trial()->stage() == Trial::Stage::Ready;
  };
  ASSERT_TRUE(comes([&] { return is_ready(*me) && is_ready(*guest); }));
  EXPECT_EQ(ui::captions_of(world(), guest->state(), {}).district.value().text, "High Town");
  me->hold(SDL_SCANCODE_D);
  guest->hold(SDL_SCANCODE_D);
  ASSERT_TRUE(comes([&] { return me->page().name == "result" && guest->page().name == "result"; }));
  EXPECT_TRUE(fs::exists(scratch / "me/data/records/tale/high.ghost"));
  EXPECT_TRUE(fs::exists(scratch / "guest/data/records/tale/high.ghost"));
  guest->choose({"Leave"});
  EXPECT_EQ(guest->page().items[0].label, "Host") << "the guest keeps no copy of it";
}

TEST_F(Tale, AGhostSurvivesItsFileAndIsHiddenWhereItsStreetIsGone) {
  State state = initial_state(world(), world().start());
  Ghost ghost{.time = 9};
  ghost.record(world(), state, 0);
  const Fixed from = state.runners[1].body.position.x;
  state.runners[1].body.position.x += 2_fx;
  state.runners[1].motion = Motion::Flying;
  ghost.record(world(), state, 8);
  const Bytes file = encode_ghost(ghost);
  EXPECT_EQ(decode_ghost(file).value(), ghost);
  EXPECT_EQ(ghost_at(ghost, world(), 2)->runners[1].body.position.x, from + 0.5_fx);
  EXPECT_EQ(ghost_at(ghost, world(), 500)->runners[1].motion, Motion::Flying);

  for (std::size_t at = 0; at < file.size(); ++at) {
    Bytes changed = file;
    changed[at] ^= 4U;
    EXPECT_FALSE(decode_ghost(changed)) << at;
    EXPECT_FALSE(decode_ghost(ByteView{file}.first(at))) << at;
  }
  Bytes newer = file;
  newer[8] = kGhostVersion + 1;
  EXPECT_THAT(decode_ghost(newer).error().message, HasSubstr("newer game"));

  ghost.keyframes[1].runners[1].motion = static_cast<Motion>(200);
  EXPECT_EQ(decode_ghost(encode_ghost(ghost))->keyframes[1].runners[1].motion, Motion::Free);
  ghost.keyframes[1].runners[0].street = 7;
  EXPECT_FALSE(decode_ghost(encode_ghost(ghost)));
  ghost.streets = {"pulled down"};
  EXPECT_FALSE(ghost_at(ghost, world(), 0));
}

TEST_F(Menus, AWorldsNameCannotLeadItsRecordsOutOfTheirFolder) {
  for (const char* name : {"../escaped", "/", "", "Tale"})
    me->profile.records(name).note_finished();
  EXPECT_FALSE(me->profile.records("tale").has_finished());
  EXPECT_TRUE(me->profile.records("../escaped").has_finished());
  const fs::directory_iterator folders{scratch / "me/data/records"};
  EXPECT_EQ(std::distance(begin(folders), end(folders)), 4);
}

}  // namespace
}  // namespace handfast::app
