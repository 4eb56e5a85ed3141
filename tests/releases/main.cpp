// handfast-release write|read FOLDER: the half of `pin` and of the releases' test that needs the
// game's libraries.

#include <exception>
#include <iostream>
#include <string_view>

#include "common/authoring/load_world.hpp"
#include "tests/releases/contents.hpp"
#include "tests/releases/samples.hpp"
#include "tests/support/paths.hpp"

namespace handfast::releases {
namespace {

void write_samples(const std::filesystem::path& folder) {
  const World city = must(load_world(test::source_path("assets/worlds/city")));
  write_saves(city, folder / "server");
  write_server(folder / "server");
  write_player(city, folder / "player");
  write_conversation(city, folder / "conversation.txt");
}

void print_contents(const std::filesystem::path& folder) {
  print_saves(folder / "server");
  print_server(folder / "server");
  print_player(folder / "player");
  print_designer(folder / "designer");
  print_exported_world(folder / "yard.world");
  print_replay(folder / "potions.replay");
  print_conversation(folder / "conversation.txt");
}

}  // namespace
}  // namespace handfast::releases

int main(int count, char** words) {
  const std::string_view verb = count == 3 ? words[1] : "";
  if (verb != "write" && verb != "read") {
    std::cerr << "Usage: handfast-release write|read FOLDER\n";
    return 2;
  }
  try {
    if (verb == "write") handfast::releases::write_samples(words[2]);
    if (verb == "read") handfast::releases::print_contents(words[2]);
  } catch (const std::exception& error) {
    std::cerr << "handfast-release: " << error.what() << '\n';
    return 1;
  }
}
