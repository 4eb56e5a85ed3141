#include "client/editor/studio.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "client/editor/figures.hpp"
#include "common/os/clock.hpp"

namespace handfast::editor {

void Desk::tell(std::string text) { notice = {std::move(text), false, os::now()}; }

void Desk::refuse(std::string why) { notice = {as_sentence(std::move(why)), true, os::now()}; }

Studio::Studio(Desk& shared, edit::Project opened) : desk{shared}, project{std::move(opened)} {
  if (!project.streets().empty()) choose_street(project.streets().front().name);
  if (project.streets().size() != 1) show(Side::Plan);
}

edit::MapPtr Studio::map() const { return street.empty() ? nullptr : project.map(street); }

std::optional<std::size_t> Studio::tile_layer() const {
  const edit::MapPtr open = map();
  if (!open) return std::nullopt;
  const auto layers = open->layers();
  if (layer < layers.size() && layers[layer].kind == edit::LayerKind::Tiles) return layer;
  return open->terrain_layer();
}

bool Studio::is_selected(std::string_view map_name, edit::ItemId id) const {
  return std::ranges::any_of(
      selection, [&](const edit::ObjectRef& ref) { return ref.id == id && ref.map == map_name; });
}

Result<edit::Clip> Studio::copy_selection() const {
  if (selection.empty() && marquee.empty()) return fail("select some tiles or objects first");
  if (side == Side::Plan) return fail("only what is on a street can be copied");
  return edit::copy(project, street, marquee.empty() ? std::nullopt : tile_layer(), marquee,
                    selection);
}

double Studio::snap() const {
  if (ImGui::GetIO().KeyCtrl || desk.snap == 0) return 1.0 / 32;
  return side == Side::Plan ? std::max(desk.snap, 1.0) : desk.snap;
}

Point Studio::focus() const {
  return cursor && street_view.visible().holds(*cursor) ? *cursor : street_view.centre();
}

void Studio::show(Side wanted) {
  if (wanted == Side::Plan && !project.has_plan()) {
    return desk.refuse("a lone map has no plan; make a new world to have several streets");
  }
  if (side != wanted) tool = Tool::Select;
  side = wanted;
  if (!std::exchange(side == Side::Plan ? has_seen_plan_ : has_seen_street_, true)) {
    wants_fit = true;
  }
  select({});
  const edit::PlanStreet* open = project.street(street);
  if (side == Side::Plan && open != nullptr) select({open->ref()});
}

void Studio::choose_street(const std::string& name) {
  const edit::PlanStreet* chosen = project.street(name);
  if (chosen == nullptr) return;
  select(side == Side::Plan ? std::vector{chosen->ref()} : std::vector<edit::ObjectRef>{});
  if (name == street) return;
  street = chosen->name;
  line_ = chosen->ref().id;
  cursor.reset();
  if (const edit::MapPtr open = map()) {
    layer = open->terrain_layer().value_or(0);
    street_view.look_at(region_of(open->bounds()).centre());
  }
  has_seen_street_ = side == Side::Street;
  wants_fit = wants_fit || has_seen_street_;
}

void Studio::jump_to(const edit::ObjectRef& ref) {
  const bool is_on_plan = ref.map == edit::kPlan;
  if (!is_on_plan) choose_street(ref.map);
  show(is_on_plan ? Side::Plan : Side::Street);
  const edit::ItemPtr item = project.item(ref);
  if (!item) return;
  for (const edit::PlanStreet& each : project.streets()) {
    if (each.ref() == ref) choose_street(each.name);
  }
  select({ref});
  wants_fit = false;
  const Point middle = item->figure.bounds().middle();
  view().look_at(middle);
  view().set_scale(std::max(view().scale(), is_on_plan ? 4.0 : 20.0));
  if (!is_on_plan) cursor = middle;
}

void Studio::select(std::vector<edit::ObjectRef> refs) {
  selection = std::move(refs);
  marquee = {};
}

void Studio::take_in_hand(edit::Swatch swatch) {
  desk.hand = std::move(swatch);
  const bool is_one_tile = lone_tile(desk.hand.clip) != nullptr;
  if (is_one_tile) desk.last_tile = desk.hand;
  if (!is_one_tile || (tool != Tool::Block && tool != Tool::Fill)) tool = Tool::Brush;
}

void Studio::stroke(std::string_view label) {
  if (!project.in_gesture()) project.begin_gesture(label);
}

void Studio::drag(std::string_view label) {
  stroke(label);
  project.rewind_gesture();
}

void Studio::refresh() {
  if (project.in_gesture() && !ImGui::IsAnyMouseDown()) project.end_gesture();
  const auto streets = project.streets();
  if (project.street(street) == nullptr) {
    const auto renamed =
        std::ranges::find(streets, line_, [](const auto& each) { return each.ref().id; });
    if (renamed != streets.end()) {
      street = renamed->name;
    } else if (streets.empty()) {
      street.clear();
    } else {
      choose_street(streets.front().name);
    }
  }
  std::erase_if(selection, [this](const edit::ObjectRef& ref) { return !project.item(ref); });
  keep_compiling();
}

const edit::Preview& Studio::compile_now() {
  compiled_.collect();
  keep_compiling();
  compiled_.collect();
  return compiled();
}

void Studio::keep_compiling() {
  compiled_.want(project.revision(), [this] {
    return [this, snapshot = project.snapshot()] { return previewer_.compile(snapshot); };
  });
}

std::optional<StreetId> Studio::compiled_street() const {
  return compiled().world ? compiled().world->find_street(street) : std::nullopt;
}

Point Studio::origin() const {
  const edit::MapPtr open = map();
  return open ? corner_of(open->bounds().corner()) : Point{};
}

Vec2 Studio::footing_near(Point point) const {
  const edit::MapPtr open = map();
  const Region all = region_of(open->bounds());
  const double margin = std::min(1.0, all.size().x / 2);
  point = {std::clamp(point.x, all.min.x + margin, all.max.x - margin),
           std::clamp(point.y, all.min.y, all.max.y)};
  // From inside the ground, that is the ground's top, and from over a pit its nearer side.
  constexpr int kWidestPit = 24;
  for (int step = 0; step <= 2 * kWidestPit; ++step) {
    const int aside = (step + 1) / 2;
    const double x = point.x + (step % 2 == 0 ? aside : -aside);
    if (!all.holds({x, point.y}) || !edit::floor_under(*open, {x, all.min.y})) continue;
    for (int rise = 0; point.y - rise > all.min.y - 1; ++rise) {
      const std::optional<double> floor = edit::floor_under(*open, {x, point.y - rise});
      if (!floor) continue;
      // A step further from the brink leaves room for both.
      const Point inland{x + (x > point.x ? 1 : -1), *floor - 1};
      const bool has_room = step > 0 && edit::floor_under(*open, inland) == floor;
      return vec_of(Point{has_room ? inland.x : x, *floor} - all.min);
    }
  }
  return vec_of(point - all.min);
}

Region region_of(edit::CellBox box) {
  return {corner_of(box.corner()), corner_of({box.right(), box.bottom()})};
}

edit::Cell cell_at(Point point) {
  constexpr double kFar = 1e6;  // the pointer is at no finite place until it first moves
  return {static_cast<int>(std::floor(std::clamp(point.x, -kFar, kFar))),
          static_cast<int>(std::floor(std::clamp(point.y, -kFar, kFar)))};
}

Point corner_of(edit::Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

edit::CellBox cells_between(edit::Cell a, edit::Cell b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1};
}

}  // namespace handfast::editor
