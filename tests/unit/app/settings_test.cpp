#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "client/app/profile/profile.hpp"
#include "common/os/files.hpp"
#include "tests/support/scratch.hpp"

namespace handfast::app {
namespace {

using input::Control;
using input::Scheme;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class SettingsOnDisk : public testing::Test {
 protected:
  SettingsFile open(const std::string& text) {
    return SettingsFile{scratch.write("settings.toml", text)};
  }

  std::string text_in(const std::string& name = "settings.toml") {
    const Bytes bytes = os::read_file(scratch / name, 1 << 20).value();
    return {bytes.begin(), bytes.end()};
  }

  std::string with_music_at_5(const std::string& text) {
    SettingsFile file = open(text);
    Settings settings = file.stored();
    settings.music_volume = 5;
    EXPECT_TRUE(file.save(settings));
    EXPECT_EQ(SettingsFile{scratch / "settings.toml"}.stored(), settings);
    return text_in();
  }

  test::Scratch scratch;
};

TEST_F(SettingsOnDisk, EverySettingComesBack) {
  Settings settings{"Zoë \"\\' #1", true, 1,    2,    3,    4,    true, false, render::Quality::Low,
                    false,          67,   true, true, true, true, true, true};
  ASSERT_TRUE(settings.bindings.bind({Scheme::LeftKeys, Control::Jump}, 0,
                                     input::keyboard_key(SDL_SCANCODE_L)));
  ASSERT_TRUE(settings.bindings.bind({Scheme::Pad, Control::Jump}, 1,
                                     input::pad_trigger(SDL_CONTROLLER_AXIS_TRIGGERLEFT)));
  for (const bool into_an_old_file : {false, true}) {
    SettingsFile file = into_an_old_file ? open("") : SettingsFile{scratch / "settings.toml"};
    ASSERT_TRUE(file.save(settings));
    const SettingsFile again{scratch / "settings.toml"};
    EXPECT_THAT(again.problems(), IsEmpty());
    EXPECT_EQ(again.stored(), settings) << text_in();
    EXPECT_THAT(text_in(), HasSubstr("version = 1\n"));
  }
}

TEST_F(SettingsOnDisk, AChangeKeepsCommentsUnknownKeysAndLineEnds) {
  const std::string head = "version = 1\r\n[mods.x]\r\n'à' = [1, 2]\r\n[Sound] # mine\r\n";
  EXPECT_EQ(with_music_at_5(head + "Music = 70 # café\r\nbass = 3"),
            head + "Music = 5 # café\r\nbass = 3\r\n");
  EXPECT_EQ(with_music_at_5(head + "bass = 3\r\n"), head + "music = 5\r\nbass = 3\r\n");
  EXPECT_EQ(with_music_at_5("# mine\n"), "version = 1\n# mine\n\n[sound]\nmusic = 5\n");
  EXPECT_THAT(with_music_at_5("sound = { bass = 3 }\n"), HasSubstr("bass = 3"));
  EXPECT_THAT(with_music_at_5("sound.bass = 3\n"), HasSubstr("bass = 3"));
}

TEST_F(SettingsOnDisk, AnotherWindowsChangeIsKept) {
  SettingsFile first = open("");
  SettingsFile second = open("");
  ASSERT_TRUE(first.save({.name = "one"}));
  ASSERT_TRUE(second.save({.rumble = 0}));
  EXPECT_EQ(SettingsFile{scratch / "settings.toml"}.stored(),
            (Settings{.name = "one", .rumble = 0}));
}

TEST_F(SettingsOnDisk, AsPeopleTypeIt) {
  const SettingsFile file = open(
      "\xEF\xBB\xBF[PICTURE]\r\nQuality = ' High '\r\n[sound]\nmusic = 40.0\n[keys]\njump = 'f'\n");
  EXPECT_THAT(file.problems(), IsEmpty());
  EXPECT_EQ(file.stored().quality, render::Quality::High);
  EXPECT_EQ(file.stored().music_volume, 40);
  EXPECT_THAT(file.stored().bindings.worked_by(input::keyboard_key(SDL_SCANCODE_F)),
              ElementsAre(input::Binding{Scheme::LeftKeys, Control::Jump}));
}

TEST_F(SettingsOnDisk, ABadLineIsNamedAndTheRestIsUsed) {
  const SettingsFile file = open(
      "[sound]\nmusic = 0.8\nmaster = 101\neffects = 7\nmusik = 1\n"
      "[keys]\njump = 'Hyper'\nuse = 'Escape'\nleft = 'Z'\nright = 'Z'\n");
  EXPECT_THAT(file.problems(),
              ElementsAre(HasSubstr("settings.toml: line 2: sound.music must be a whole number"),
                          HasSubstr("line 3"), HasSubstr("line 5: sound.musik is not a setting"),
                          HasSubstr("line 7: keys.jump names 'Hyper'"), HasSubstr("line 8"),
                          HasSubstr("line 9: keys.left is overruled")));
  EXPECT_EQ(file.stored().music_volume, Settings{}.music_volume);
  EXPECT_EQ(file.stored().effects_volume, 7);
}

TEST_F(SettingsOnDisk, ABrokenFileIsReportedAndKept) {
  std::string deep;
  for (int level = 0; level < 15'000; ++level) deep += "a.";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[sound]\nmusic = 50\nmaster = = 3\n", "settings.toml: line 3"},
           {"version = 2\n[sound]\nmusic = 50\n", "a newer Handfast"},
           {"name = '\xFF'", "utf-8"},
           {deep + "a = 1", "longer than"},
           {"a = " + std::string(2000, '['), "nested"},
           {std::string(SettingsFile::kMaxBytes + 1, '\n'), "larger than"}}) {
    SettingsFile file = open(text);
    EXPECT_THAT(file.problems(), ElementsAre(HasSubstr(cause)));
    EXPECT_EQ(file.stored(), Settings{});
    EXPECT_FALSE(file.save({.rumble = 0}));
    EXPECT_EQ(text_in(), text);
  }
}

TEST_F(SettingsOnDisk, StartingAfreshKeepsEachBrokenFile) {
  for (const char* text : {"[first", "[second"}) {
    scratch.write("settings.toml", text);
    Profile profile{{.config = scratch.path()}};
    ASSERT_TRUE(profile.has_broken_settings());
    profile.start_settings_afresh();
    EXPECT_EQ(profile.settings_problem(), "");
  }
  EXPECT_EQ(text_in("settings.toml.broken"), "[first");
  EXPECT_EQ(text_in("settings.toml.broken-2"), "[second");
  EXPECT_THAT(text_in(), HasSubstr("[assists]"));
}

TEST_F(SettingsOnDisk, AChangeIsWrittenOnceItSettlesOrAtTheEnd) {
  {
    Profile profile{{.config = scratch.path()}};
    profile.settings().rumble = 15;
    profile.update(0);
    profile.update(Profile::kSettlesFor - 1);
    EXPECT_FALSE(std::filesystem::exists(scratch / "settings.toml"));
    profile.update(Profile::kSettlesFor);
    EXPECT_THAT(text_in(), HasSubstr("rumble = 15"));
    profile.settings().rumble = 20;
  }
  EXPECT_THAT(text_in(), HasSubstr("rumble = 20"));
}

TEST_F(SettingsOnDisk, AChangeThatCouldNotBeWrittenIsTriedAgainAtTheEnd) {
  {
    scratch.write("settings.toml", "[broken");
    Profile profile{{.config = scratch.path()}};
    profile.settings().rumble = 15;
    profile.update(0);
    profile.update(Profile::kSettlesFor);
    scratch.write("settings.toml", "");
  }
  EXPECT_THAT(text_in(), HasSubstr("rumble = 15"));
}

TEST(RecentGames, KeepTheLatestFirstAndTheirLastPartner) {
  const test::Scratch scratch;
  const RecentGames games{scratch / "games.toml"};
  RecentGame joined{Mode::Join, "yard",  "", "127.0.0.1:9", "ours", Role::Striker,
                    "'\"é",     "first", 7};
  const RecentGame alone{Mode::Solo, "yard", "yard", "", "ours", Role::Alchemist, "", "doors", 8};
  ASSERT_TRUE(games.note(joined));
  ASSERT_TRUE(games.note(alone));
  EXPECT_THAT(games.list().value(), ElementsAre(alone, joined));

  RecentGame waiting = joined;
  waiting.partner = "";
  waiting.played_at = joined.played_at = 9;
  ASSERT_TRUE(games.note(waiting));
  EXPECT_THAT(games.list().value(), ElementsAre(joined, alone));
  ASSERT_TRUE(games.forget(joined));
  EXPECT_THAT(games.list().value(), ElementsAre(alone));
}

}  // namespace
}  // namespace handfast::app
