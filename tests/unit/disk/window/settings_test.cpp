#include <gtest/gtest.h>

#include "client/app/profile/settings_file.hpp"
#include "tests/unit/disk/failing.hpp"

namespace handfast::test {
namespace {

TEST(EachMishap, InChangingASetting) {
  const auto set_volume = [](int volume) {
    return [volume](Chore::Folder folder) {
      return app::SettingsFile{folder / "settings.toml"}.save({.master_volume = volume});
    };
  };
  const auto look = [](Chore::Folder folder) -> Result<std::string> {
    const app::SettingsFile file{folder / "settings.toml"};
    if (!file.problems().empty()) return fail(file.problems().front());
    return std::to_string(file.stored().master_volume);
  };
  expect_all_or_nothing({set_volume(30), set_volume(60), look});
}

}  // namespace
}  // namespace handfast::test
