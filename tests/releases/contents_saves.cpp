#include <string>

#include "common/authoring/load_world.hpp"
#include "common/saves/save_file.hpp"
#include "common/sim/save/codec.hpp"
#include "tests/releases/contents.hpp"
#include "tests/support/paths.hpp"

namespace handfast::releases {
namespace {

void print_standing(const char* when, const Standing& standing) {
  const DeviceSetting& setting = standing.setting;
  print("   ", when, setting.on, setting.broken, setting.run, setting.diverted);
  if (const auto& place = standing.place) {
    print("    at", place->street, place->landmark, place->from_landmark, place->is_near_end,
          place->from_corner);
  }
}

void print_save(const Save& save) {
  print("  checkpoint", save.checkpoint, "first seat", save.first_seat, "finished", save.finished,
        "lanterns", save.lanterns);
  for (const std::string& name : save.unlocked) print("  unlocked", name);
  for (const std::string& name : save.flags) print("  flag", name);
  for (const std::string& name : save.walked) print("  walked", name);
  for (const auto& [district, time] : save.times)
    print("  time", district, time.ticks, time.is_done);
  for (const SavedObject& object : save.objects) {
    print("  object", object.name, object.kind, object.velocity, object.first_section,
          object.section, object.wounds);
    print_standing("now", object.now);
    print_standing("before", object.before);
  }
}

}  // namespace

void print_saves(const std::filesystem::path& folder) {
  // Today's city, so that an edit which would cost players their progress is caught too.
  const World city = must(load_world(test::source_path("assets/worlds/city")));
  const SaveFile file{folder};
  must(file.check());
  for (const SaveSummary& row : must(file.list())) {
    print("save", row.world, row.room, row.place, row.saved_at);
    const Save save = must(decode_save(must(file.read({row.world, row.room})).value()));
    print_save(save);
    const Restored restored = restore(city, save);
    for (const std::string& note : restored.notes) print("  note", note);
    print("  resumes at", take_save(city, restored.state).checkpoint, "with", restored.notes.size(),
          "things lost or moved");
  }
}

}  // namespace handfast::releases
