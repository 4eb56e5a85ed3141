#include "client/editor/plan/plan_view.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "client/editor/figures.hpp"
#include "client/editor/line_editing.hpp"
#include "common/authoring/settings.hpp"

namespace handfast::editor {
namespace {

constexpr float kEndPull = 14;  // points within which a new street starts at another's end
constexpr int kUsualOverlap = 24;

void draw_ground(const Studio& studio) {
  const Viewport& view = studio.plan_view;
  const Region seen = view.visible();
  view.fill(seen, ink::kPaper);
  const double step = view.round_step(50);
  if (studio.desk.overlays.grid) view.grid(seen, step, faded(ink::kText, 0.05F));
  const ImVec2 left = view.corner() + ImVec2{16, view.size().y - 14};
  const ImVec2 right = left + ImVec2{static_cast<float>(step * view.scale()), 0};
  view.draw().AddLine(left, right, ink::kDim, 2);
  view.tag((left + right) * 0.5F - ImVec2{0, 3}, short_number(step) + " tiles", ink::kDim);
}

// Shows which streets something dropped at the pointer would go to.
void show_takers(const Studio& studio, const Roads& roads, std::size_t most) {
  const Viewport& view = studio.plan_view;
  std::vector<edit::StreetSpot> spots = edit::streets_near(studio.project, view.pointer());
  spots.resize(std::min(spots.size(), most));
  for (const edit::StreetSpot& spot : spots) {
    const Road* road = roads.find(spot.street);
    if (road == nullptr) continue;
    const Point there = road->street.path->at(spot.x).position;
    view.dashes(view.pointer(), there, ink::kGood, 1.5F);
    view.draw().AddCircleFilled(view.to_screen(there), 4, ink::kGood);
  }
}

void drop_object(Studio& studio, const Roads& roads, const edit::Clip& clip, bool is_dropped) {
  const Viewport& view = studio.plan_view;
  const edit::NewObject* object = lone_object(clip);
  const auto kind = object != nullptr ? authoring::find_class(object->class_name) : std::nullopt;
  if (!kind) {
    studio.desk.hint = "Tiles go on a street. Double-click one to open it.";
    return;
  }
  const bool is_way =
      kind == ObjectClass::Alley || kind == ObjectClass::Gate || kind == ObjectClass::Drop;
  studio.desk.hint = is_way ? "Click where the two streets meet." : "Click near a street.";
  const Point at = snapped(view.pointer(), studio.snap());
  show_takers(studio, roads, is_way ? 2 : 1);
  draw_figure(view, edit::Figure::dot(at), kind, Emphasis::Ghost);
  if (!is_dropped) return;

  if (is_way) {
    const Result<edit::ObjectRef> way = edit::drop_way(studio.project, *kind, at);
    if (!studio.desk.attempt(way)) return;
    studio.select({*way});
    studio.desk.tell("The " + object->class_name + " leads out of " + way->map + ".");
  } else {
    const Point corner = at - object->figure.bounds().middle();
    const auto placed = edit::paste(studio.project, edit::kPlan, std::nullopt, clip, corner);
    if (!studio.desk.attempt(placed)) return;
    studio.select(*placed);
  }
  studio.tool = Tool::Select;
}

// From afar they would hide the street.
bool has_room_for_handles(const Viewport& view, const edit::ItemPtr& line) {
  constexpr double kPointsToANode = 10;
  if (!line) return false;
  const double span = length(region_of(line->figure.bounds()).size()) * view.scale();
  return span >= kPointsToANode * std::min(static_cast<double>(line->figure.points.size()), 30.0);
}

// An alley, a gate or a drop that is on the road's map.
std::optional<edit::ObjectRef> way_under_pointer(const Studio& studio, const Road& road) {
  const World* world = studio.compiled().world.get();
  const auto id = world != nullptr ? world->find_street(road.street.name) : std::nullopt;
  if (!id) return std::nullopt;
  const Viewport& view = studio.plan_view;
  for (const Way& way : world->street(*id).ways) {
    const Point at = road.street.path->at(way.area.centre().x.to_double()).position;
    if (!view.is_pointing_at(view.to_screen(at), 10)) continue;
    return edit::find_object(studio.project, world->object(way.object).name);
  }
  return std::nullopt;
}

void drop_seam(Studio& studio, const Roads& roads) {
  Viewport& view = studio.plan_view;
  studio.desk.hint = "Click where one street's end meets another's start.";
  if (!view.is_hovered()) return;
  show_takers(studio, roads, 2);
  if (view.claim_press() && studio.desk.attempt(edit::drop_seam(studio.project, view.pointer()))) {
    studio.tool = Tool::Select;
  }
}

void ask_to_split(Studio& studio, const std::string& street, int column) {
  struct Form {
    std::string name;
    bool has_gate = false;
    int overlap = kUsualOverlap;
  };
  const auto form = std::make_shared<Form>(Form{edit::unused_street_name(studio.project, street)});
  const auto show = [form] {
    form_row("New street");
    text_input("new street", form->name);
    form_row("Gate", "The two overlap, and the runners are handed over together.");
    ImGui::Checkbox("Overlap them under a gate", &form->has_gate);
    note_item("gate");
    if (!form->has_gate) return;
    form_row("Overlap");
    ImGui::SliderInt("##overlap", &form->overlap, 8, 48, "%d tiles");
  };
  const auto act = [form, &studio, street, column] {
    studio.tool = Tool::Select;
    return edit::split(studio.project, street, column, form->name,
                       form->has_gate ? form->overlap : 0);
  };
  studio.desk.dialogs.ask({"Split " + street,
                           "All from " + std::to_string(column) + " on becomes a new street.",
                           {{"Split", act}, {"Cancel"}},
                           show});
}

void split(Studio& studio, const Road* road) {
  Viewport& view = studio.plan_view;
  studio.desk.hint = "Click a street where it should be cut in two.";
  if (road == nullptr) return;
  const double x = std::round(road->street.path->project(view.pointer()));
  const PathPoint at = road->street.path->at(x);
  const Point across = Point{-at.heading.y, at.heading.x} * (16 / view.scale());
  view.line(at.position - across, at.position + across, ink::kFault, 2.5F);
  view.tag(view.to_screen(at.position) - ImVec2{0, 20}, short_number(x));
  if (view.claim_press()) ask_to_split(studio, road->street.name, static_cast<int>(x));
}

}  // namespace

void PlanView::show(Studio& studio) {
  Viewport& view = studio.plan_view;
  view.begin("plan");
  roads_.follow(studio.project);
  if (std::exchange(studio.wants_fit, false)) fit(view);

  std::vector<edit::ItemPtr> items;
  if (const edit::MapPtr plan = studio.project.map(edit::kPlan)) items = plan->items();
  std::erase_if(items, [](const edit::ItemPtr& item) {
    return !item->kind && item->figure.has_points() && edit::is_street_line(*item);
  });
  const edit::ItemPtr item =
      studio.tool == Tool::Select ? item_under_pointer(view, items) : nullptr;
  const Road* road = view.is_hovered() && !item ? roads_.under_pointer(view) : nullptr;

  draw_ground(studio);
  roads_.draw(studio, road);
  for (const edit::ItemPtr& each : items) {
    if (!view.visible().touches(cover_of(view, each->figure))) continue;
    Emphasis emphasis = each == item ? Emphasis::Hovered : Emphasis::Plain;
    if (studio.is_selected(edit::kPlan, each->id)) emphasis = Emphasis::Selected;
    draw_item(view, studio.desk.images, *each, emphasis, each->drawn.name);
  }

  if (studio.tool != Tool::NewStreet) new_nodes_.clear();
  if (studio.tool != Tool::Stitch) stitched_.clear();
  if (studio.desk.carried) {
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
    return drop_object(studio, roads_, studio.desk.carried->clip,
                       ImGui::IsMouseReleased(ImGuiMouseButton_Left));
  }
  switch (studio.tool) {
    case Tool::NewStreet: return draw_street(studio);
    case Tool::Stitch: return stitch(studio, road);
    case Tool::Split: return split(studio, road);
    case Tool::Seam: return drop_seam(studio, roads_);
    case Tool::Brush:
      if (view.is_hovered()) drop_object(studio, roads_, studio.desk.hand.clip, view.claim_press());
      return;
    default: return select(studio, road, item);
  }
}

void PlanView::fit(Viewport& view) const {
  constexpr double kRoomToBuild = 5;  // points a tile
  Region all = roads_.all().empty() ? Region{} : roads_.all().front().bounds;
  for (const Road& road : roads_.all()) all = all.joined(road.bounds);
  view.fit(all, kRoomToBuild);
}

void PlanView::select(Studio& studio, const Road* road, const edit::ItemPtr& item) {
  Viewport& view = studio.plan_view;
  studio.desk.hint = "Drag a street or its nodes. Double-click a street to open it.";
  if (!moved_by_ && studio.selection.size() == 1 && studio.selection[0].map == edit::kPlan) {
    const edit::ObjectRef line = studio.selection[0];
    if (studio.project.in_gesture() || has_room_for_handles(view, studio.project.item(line))) {
      edit_line(studio, nodes_, line);
    } else if (road != nullptr) {
      studio.desk.hint = "Zoom in to reach a street's nodes. Double-click a street to open it.";
    }
  }
  if (view.claim_press()) press(studio, road, item);
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) moved_by_.reset();
  if (moved_by_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) drag(studio);
}

void PlanView::press(Studio& studio, const Road* road, const edit::ItemPtr& item) {
  if (const auto way = road != nullptr ? way_under_pointer(studio, *road) : std::nullopt) {
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return studio.jump_to(*way);
    return studio.select({*way});
  }
  studio.select({});
  if (item) studio.select({{std::string{edit::kPlan}, item->id}});
  if (road != nullptr) studio.choose_street(road->street.name);
  if (road != nullptr && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    return studio.show(Side::Street);
  }
  moved_by_ = Point{};
}

void PlanView::drag(Studio& studio) {
  Viewport& view = studio.plan_view;
  if (studio.selection.empty()) {
    return view.look_at(view.centre() + view.pressed_at() - view.pointer());
  }
  view.follow_drag();
  const Point by = snapped(view.pointer() - view.pressed_at(), studio.snap());
  if (std::exchange(*moved_by_, by) == by) return;
  studio.drag("Move");
  studio.desk.attempt(edit::move_objects(studio.project, studio.selection, by));
}

void PlanView::draw_street(Studio& studio) {
  Viewport& view = studio.plan_view;
  studio.desk.hint = new_nodes_.empty()
                         ? "Click where the street starts. At another's end, it is joined on."
                         : "Click for each node. Double-click, right-click or Enter finishes it.";
  Point at = snapped(view.pointer(), studio.snap());
  const auto is_free_end = [&](const Road& road) {
    return !road.has_next && view.is_pointing_at(view.to_screen(road.end()), kEndPull);
  };
  if (new_nodes_.empty()) {
    const auto before = std::ranges::find_if(roads_.all(), is_free_end);
    continued_ = before == roads_.all().end() ? "" : before->street.name;
    if (!continued_.empty()) at = before->end();
  }

  std::vector<Point> nodes = new_nodes_;
  if (view.is_hovered()) nodes.push_back(at);
  if (nodes.size() > 1) {
    const Path path{PathSpec{nodes}};
    constexpr int kPieces = 96;
    for (int i = 0; i <= kPieces; ++i) {
      view.draw().PathLineTo(view.to_screen(path.at(path.length() * i / kPieces).position));
    }
    view.draw().PathStroke(ink::kAccent, ImDrawFlags_None, 3);
    view.tag(view.to_screen(nodes.back()) - ImVec2{0, 12},
             short_number(std::round(path.length())) + " tiles");
  }
  for (const Point node : nodes) {
    view.draw().AddCircleFilled(view.to_screen(node), 5,
                                continued_.empty() ? ink::kAccent : ink::kGood);
  }

  bool is_finished = view.claim_press(ImGuiMouseButton_Right) || Shortcut{SDLK_RETURN}.is_pressed();
  if (view.claim_press()) {
    is_finished = !new_nodes_.empty() && view.is_pointing_at(view.to_screen(new_nodes_.back()), 6);
    if (!is_finished) new_nodes_.push_back(at);
  }
  if (is_finished && new_nodes_.size() > 1) finish_street(studio);
}

void PlanView::finish_street(Studio& studio) {
  edit::Project& project = studio.project;
  edit::NewStreet street{edit::unused_street_name(project, "street"), std::move(new_nodes_)};
  new_nodes_.clear();
  const Point start = street.nodes.front();
  const Result<> made = project.change("Add street", [&] {
    return edit::add_street(project, street).and_then([&] {
      return continued_.empty() ? Result<>{} : edit::drop_seam(project, start);
    });
  });
  if (!studio.desk.attempt(made)) return;
  studio.tool = Tool::Select;
  studio.choose_street(street.name);
  studio.desk.tell("Added " + street.name + ". Name it on the right, or double-click to open it.");
}

void PlanView::stitch(Studio& studio, const Road* road) {
  Viewport& view = studio.plan_view;
  const Road* first = roads_.find(stitched_);
  if (first == nullptr) {
    studio.desk.hint = "Click the street that is to grow, near its start or its end.";
    if (road == nullptr) return;
    const bool is_start = road->street.path->project(view.pointer()) < road->length / 2;
    const ImVec2 spot = view.to_screen(is_start ? road->start() : road->end());
    view.draw().AddCircle(spot, 10, ink::kGood, 0, 2.5F);
    view.tag(spot - ImVec2{0, 13}, is_start ? "start" : "end", ink::kGood);
    if (!view.claim_press()) return;
    stitched_ = road->street.name;
    stitched_end_ = is_start ? edit::End::Start : edit::End::Finish;
    return studio.choose_street(stitched_);
  }

  const bool is_start = stitched_end_ == edit::End::Start;
  studio.desk.hint = "Click the street that is to become part of " + stitched_ + ".";
  const bool is_other = road != nullptr && road != first;
  Point to = view.pointer();
  if (is_other) to = is_start ? road->end() : road->start();
  view.dashes(is_start ? first->start() : first->end(), to, ink::kGood, 2.5F);
  if (!is_other || !view.claim_press()) return;
  const std::string other = road->street.name;
  if (!studio.desk.attempt(edit::stitch(studio.project, stitched_, stitched_end_, other))) return;
  studio.desk.tell(other + " is now part of " + stitched_ + ".");
  studio.tool = Tool::Select;
}

}  // namespace handfast::editor
