#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/profile/catalogue.hpp"
#include "client/ui/story/street_map.hpp"
#include "client/ui/story/tally.hpp"

namespace handfast::app::pages {
namespace {

// Glides from one district to the next.
class MapCamera {
 public:
  ui::MapWindow follow(ui::MapWindow goal, Micros age) {
    constexpr double kLag = 110'000;
    const auto elapsed = static_cast<double>(age - std::exchange(age_, age));
    const double share = 1 - std::exp(-elapsed / kLag);
    const ui::MapWindow last = window_.value_or(goal);
    return window_.emplace(ui::MapWindow{last.middle + (goal.middle - last.middle) * share,
                                         last.size + (goal.size - last.size) * share});
  }

 private:
  std::optional<ui::MapWindow> window_;
  Micros age_ = 0;
};

ui::MenuItem item_for(const ui::TallyRow& row, const State& state) {
  if (!row.is_reached) return {.label = "· · ·", .detail = "You have not come to this district."};
  std::string detail = row.district == state.story.district ? "You are here. " : "";
  if (row.keepsakes.total > 0) detail += "Lanterns found: " + ui::count_text(row.keepsakes) + ".";
  return {.label = row.title, .detail = detail, .value = ui::clock_text(row.time)};
}

}  // namespace

void open_map(Flow& flow) {
  flow.menu().push([&flow, camera = std::make_shared<MapCamera>()] {
    const Session& session = flow.scene().session();
    const std::shared_ptr<const World> world = session.world();
    const State& state = session.current();
    ui::MenuPage page{.name = "map", .title = "Map"};
    const ui::TallyRow total = ui::total_of(*world, state);
    ui::StreetMap map = ui::map_of(*world, state);
    for (ui::StreetMap::Road& road : map.walked) road.name = in_words(road.name);
    page.note = "Streets walked: " + std::to_string(map.walked.size()) + " of " +
                std::to_string(world->streets().size());
    if (total.keepsakes.total > 0)
      page.note += "\nLanterns found: " + ui::count_text(total.keepsakes);

    std::vector<EntityId> districts{kNoEntity};  // by row
    if (!world->districts().empty()) {
      page.items.push_back({.label = "All of it",
                            .detail = "Dots begin a way that you have not taken.",
                            .value = ui::clock_text(total.time)});
    }
    for (const ui::TallyRow& row : ui::tally_of(*world, state)) {
      page.items.push_back(item_for(row, state));
      districts.push_back(row.is_reached ? row.district : kNoEntity);
    }
    page.items.push_back(back_item(flow));
    page.illustration = [world, map, districts, camera](ui::Canvas& canvas, ui::Rect room,
                                                        std::size_t row, Micros age) {
      const EntityId chosen = row < districts.size() ? districts[row] : kNoEntity;
      ui::draw_map(canvas, room, *world, map, camera->follow(ui::window_on(map, chosen), age),
                   chosen, age);
    };
    return page;
  });
}

}  // namespace handfast::app::pages
