#include "client/editor/street/street_view.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "client/editor/figures.hpp"
#include "client/editor/gui/gui.hpp"

namespace handfast::editor {
namespace {

constexpr double kUsualScale = 32;
constexpr double kLeastScaleForGrid = 9;
constexpr float kTimeWidth = 270;
constexpr float kRulerHeight = 16;

// A long street opens at its start, and large enough to work on.
void fit(Viewport& view, const edit::MapFile& map) {
  constexpr double kLeastScale = 20;
  const Region all = region_of(map.bounds());
  view.fit(all, kUsualScale);
  if (view.scale() >= kLeastScale) return;
  view.fit({all.min, {all.min.x, all.max.y}}, 24);
  view.set_scale(std::max(view.scale(), kLeastScale));
  const Point half = view.visible().size() * 0.5;
  const double floor = edit::floor_under(map, all.min + Point{1, 0}).value_or(all.max.y);
  view.look_at({std::min(all.min.x + half.x - 2, all.centre().x),
                all.size().y < 2 * half.y ? all.centre().y : floor});
}

void draw_rulers(const Viewport& view, Region all) {
  ImDrawList& draw = view.draw();
  const ImVec2 corner = view.corner();
  draw.AddRectFilled(corner, corner + ImVec2{view.size().x, kRulerHeight},
                     faded(ink::kField, 0.92F));
  ImGui::PushFont(small_font());
  const Region seen = view.visible();
  const double step = view.round_step(56);
  for (double i = std::ceil(std::max(seen.min.x, all.min.x) / step);
       i * step <= std::min(seen.max.x, all.max.x); ++i) {
    const float x = std::round(view.to_screen({i * step, 0}).x);
    draw.AddRectFilled({x, corner.y + 4}, {x + 1, corner.y + kRulerHeight}, ink::kHover);
    draw.AddText({x + 4, corner.y + 1}, ink::kDim, short_number(i * step).c_str());
  }
  for (double i = std::ceil(std::max(seen.min.y, all.min.y) / step);
       i * step <= std::min(seen.max.y, all.max.y); ++i) {
    const float y = std::round(view.to_screen({0, i * step}).y);
    if (y < corner.y + 2 * kRulerHeight) continue;
    draw.AddRectFilled({corner.x, y}, {corner.x + 10, y + 1}, ink::kDim);
    draw.AddText({corner.x + 2, y - 14}, ink::kDim, short_number(i * step).c_str());
  }
  ImGui::PopFont();
}

void draw_items(Studio& studio, std::span<const edit::ItemPtr> items,
                const edit::ItemPtr& hovered) {
  const Viewport& view = studio.street_view;
  const Region seen = view.visible().grown(40 / view.scale());
  for (const edit::ItemPtr& item : items) {
    const Region cover = cover_of(view, item->figure);
    if (!seen.touches(cover)) continue;
    Emphasis emphasis = item == hovered ? Emphasis::Hovered : Emphasis::Plain;
    if (studio.is_selected(studio.street, item->id)) emphasis = Emphasis::Selected;
    const std::string name = edit::name_of(studio.street, *item);
    const bool is_named = studio.desk.overlays.names && !item->drawn.name.empty();
    draw_item(view, studio.desk.images, *item, emphasis,
              is_named || emphasis == Emphasis::Hovered ? name : "");
    note_spot("object " + name,
              view.to_screen(item->figure.has_points() ? item->figure.at : cover.centre()));
  }
}

// Where each neighbour's seam is, and a way to go there.
void show_seams(Studio& studio, Region all) {
  const std::optional<StreetId> id = studio.compiled_street();
  if (!id) return;
  const World& world = *studio.compiled().world;
  const Street& street = world.street(*id);
  Viewport& view = studio.street_view;
  for (const bool is_end : {false, true}) {
    const std::optional<Seam>& seam = is_end ? street.at_end : street.at_start;
    if (!seam) continue;
    const std::string& name = world.street(seam->to).name;
    const double x = is_end ? all.max.x : all.min.x;
    view.line({x, all.min.y}, {x, all.max.y}, ink::kGood, 2);
    const ImVec2 spot{view.to_screen({x, 0}).x,
                      std::max(view.to_screen(all.min).y, view.corner().y + 56)};
    view.tag(spot - ImVec2{0, 11}, name, ink::kGood);
    if (badge(view, is_end ? "next street" : "last street", spot, is_end ? "→" : "←", ink::kGood,
              "Open " + name)) {
      studio.choose_street(name);
    }
  }
}

}  // namespace

void StreetView::show(Studio& studio) {
  Viewport& view = studio.street_view;
  view.begin("street");
  const edit::MapPtr map = studio.map();
  if (!map) {
    const Result<edit::MapPtr> needed = studio.project.need_map(studio.street);
    view.tag(view.corner() + view.size() * 0.5F,
             needed ? "Draw a street on the plan." : as_sentence(needed.error().message));
    return;
  }
  if (std::exchange(studio.wants_fit, false)) fit(view, *map);
  if (view.is_pressed()) studio.cursor = view.pointer();

  draw_map(studio, *map);
  const std::vector<edit::ItemPtr> items = map->items();
  const bool picks = studio.tool == Tool::Select || studio.tool == Tool::Wire;
  const edit::ItemPtr hovered = picks ? item_under_pointer(view, items) : nullptr;
  draw_items(studio, items, hovered);
  wiring_.draw(studio, items);
  if (!studio.marquee.empty()) {
    view.fill(region_of(studio.marquee), faded(ink::kAccent, 0.14F));
    view.outline(region_of(studio.marquee), ink::kAccent);
  }

  wiring_.run(studio, hovered);
  const bool is_offered = studio.desk.carried && !ImGui::IsItemActive() &&
                          ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  show_seams(studio, region_of(map->bounds()));
  if (studio.map() == nullptr) return;
  if (is_offered) {
    Brushes::receive(studio, studio.desk.carried->clip);
  } else if (studio.tool == Tool::Select) {
    selector_.run(studio, hovered);
  } else if (!picks) {
    brushes_.run(studio);
  }
  draw_rulers(view, region_of(map->bounds()));
}

void StreetView::draw_map(Studio& studio, const edit::MapFile& map) {
  const Viewport& view = studio.street_view;
  const Region all = region_of(map.bounds());
  view.fill(all, ink::kPaper);
  view.draw().ChannelsSplit(2);  // overlays may go under the tiles, in the first
  view.draw().ChannelsSetCurrent(1);
  tiles_.draw(view, studio.desk.images, map);
  if (studio.desk.overlays.grid) {
    if (view.scale() >= kLeastScaleForGrid) view.grid(all, 1, faded(ink::kText, 0.05F));
    view.grid(all, view.round_step(56), faded(ink::kText, 0.07F));
  }
  view.outline(all, ink::kHover);
  overlays_.draw(studio);
  view.draw().ChannelsMerge();
}

void StreetView::show_strip(Studio& studio) {
  const edit::MapPtr map = studio.map();
  if (!map) return;
  Viewport& view = studio.street_view;
  const Region all = region_of(map->bounds());
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x - kTimeWidth, 40.0F),
                    ImGui::GetFrameHeight()};
  ImGui::InvisibleButton("overview", size);
  note_item("overview");
  tooltip("The whole street. Drag to move along it.");
  if (ImGui::IsItemActive()) {
    const double share = std::clamp((ImGui::GetMousePos().x - corner.x) / size.x, 0.0F, 1.0F);
    view.look_at({all.min.x + share * all.size().x, view.centre().y});
  }
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(corner, corner + size, ink::kField);
  draw.AddImage(tiles_.overview(studio.desk.images, *map, studio.project.in_gesture()), corner,
                corner + size);
  const auto across = [&](double x) {
    return corner.x +
           size.x * static_cast<float>(std::clamp((x - all.min.x) / all.size().x, 0., 1.));
  };
  draw.AddRect({across(view.visible().min.x) - 1, corner.y - 1},
               {across(view.visible().max.x) + 1, corner.y + size.y + 1}, ink::kAccent, 2);
  ImGui::SameLine(0, 12);
  show_time(studio);
}

void StreetView::show_time(Studio& studio) const {
  Ticks longest = std::max<Ticks>(overlays_.longest_period(), kTicksPerSecond);
  for (const edit::Collision& collision : overlays_.collisions()) {
    longest = std::max<Ticks>(longest, collision.tick);
  }
  const float end = static_cast<float>(longest) / kTicksPerSecond;
  studio.seconds = std::min(studio.seconds, end);
  if (studio.is_time_running) {
    studio.seconds = std::fmod(studio.seconds + ImGui::GetIO().DeltaTime, end);
  }
  if (toggle("run time", studio.is_time_running ? "▮▮" : "▸", studio.is_time_running, {30, 0})) {
    studio.is_time_running = !studio.is_time_running;
  }
  tooltip("Run the street's platforms and doors.");
  ImGui::SameLine(0, 3);
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderFloat("##time", &studio.seconds, 0, end, "Time %.2f s",
                     ImGuiSliderFlags_AlwaysClamp);
  note_item("time");
  tooltip("Where platforms and doors are, this long after they start.");
}

}  // namespace handfast::editor
