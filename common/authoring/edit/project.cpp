#include "common/authoring/edit/project.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "common/authoring/edit/objects.hpp"
#include "common/authoring/plan.hpp"
#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"
#include "common/level/checks.hpp"

namespace handfast::edit {

namespace fs = std::filesystem;
using authoring::quote;

namespace {

// Each with its street's index. Nothing if streets have come, gone or been renamed.
std::optional<std::vector<std::pair<std::size_t, ItemPtr>>> changed_lines(
    std::span<const PlanStreet> streets, std::span<const ItemPtr> items) {
  std::vector<std::pair<std::size_t, ItemPtr>> changed;
  std::size_t index = 0;
  for (const ItemPtr& item : items) {
    if (index == streets.size() || streets[index].line != item) {
      if (!is_street_line(*item)) continue;
      if (index == streets.size() || streets[index].line->id != item->id ||
          streets[index].name != trimmed(item->drawn.name)) {
        return std::nullopt;
      }
      changed.emplace_back(index, item);
    }
    ++index;
  }
  if (index < streets.size()) return std::nullopt;
  return changed;
}

std::string next_of(const Item& line, std::span<const PlanStreet> streets) {
  const tiled::Value* next = authoring::find_value(line.drawn.properties, "next");
  if (next == nullptr) return {};
  if (next->type != tiled::ValueType::Reference) {
    const auto named = authoring::names_in(*next, {});
    return named && !named->empty() ? named->front() : std::string{};
  }
  const auto id = authoring::parse_number(next->text);
  const auto found = std::ranges::find_if(streets, [&](const PlanStreet& street) {
    return id == static_cast<double>(street.line->id);
  });
  return found == streets.end() ? std::string{} : found->name;
}

}  // namespace

const PlanStreet* Project::street(std::string_view name) const {
  const auto found = street_indices_.find(name);
  return found == street_indices_.end() ? nullptr : &streets_[found->second];
}

MapPtr Project::map_in(const fs::path& file) const {
  const auto found = files_.find(file.native());
  return found == files_.end() ? nullptr : found->second.now;
}

MapPtr Project::map(std::string_view name) const {
  if (name == kPlan) return has_plan_ ? map_in(main_file_) : nullptr;
  const PlanStreet* found = street(name);
  return found == nullptr ? nullptr : map_in(found->file);
}

ItemPtr Project::item(const ObjectRef& ref) const {
  const MapPtr home = map(ref.map);
  return home ? home->find(ref.id) : nullptr;
}

Result<PlanStreet> Project::need_street(std::string_view name) const {
  if (const PlanStreet* found = street(name)) return *found;
  std::vector<std::string_view> known;
  known.reserve(streets_.size());
  for (const PlanStreet& each : streets_) known.emplace_back(each.name);
  return fail("there is no street " + quote(name) + authoring::nearest_hint(name, known));
}

Result<MapPtr> Project::need_map(std::string_view name) const {
  if (MapPtr found = map(name)) return found;
  if (name == kPlan) return fail("a lone map has no plan");
  const auto planned = need_street(name);
  if (!planned) return fail(planned.error());
  const std::string& problem = files_.at(planned->file.native()).problem;
  return fail(problem.empty() ? planned->file.string() + " is missing" : problem);
}

Result<ItemPtr> Project::need_item(const ObjectRef& ref) const {
  const auto home = need_map(ref.map);
  if (!home) return fail(home.error());
  if (ItemPtr found = (*home)->find(ref.id)) return found;
  return fail((*home)->file().string() + " has no object " + std::to_string(ref.id));
}

Snapshot Project::snapshot() const {
  Snapshot all{main_file_, {}, revision_};
  for (const auto& [path, file] : files_) {
    if (file.now) all.maps.emplace_hint(all.maps.end(), path, file.now);
  }
  return all;
}

PlanStreet Project::street_from(const ItemPtr& line) {
  PathSpec spec{line->figure.points};
  if (!check_path(spec)) spec.nodes = {Point{}};
  const tiled::Value* height = authoring::find_value(line->drawn.properties, "height");
  PlanStreet planned{
      .name = std::string{trimmed(line->drawn.name)},
      .line = line,
      .path = std::make_shared<Path>(std::move(spec)),
      .height = height == nullptr ? 0 : authoring::parse_number(height->text).value_or(0),
      .file = authoring::map_file_of(main_file_, line->drawn)};
  read(planned.file);
  return planned;
}

void Project::list_streets() {
  if (!has_plan_) return;
  const std::vector<ItemPtr> items = map_in(main_file_)->items();
  // A drag changes one line of many, so the others are left alone if they can be.
  auto changed = changed_lines(streets_, items);
  if (!changed) {
    changed.emplace();
    street_indices_.clear();
    std::map<const Item*, PlanStreet> earlier;
    for (PlanStreet& each : std::exchange(streets_, {})) earlier[each.line.get()] = std::move(each);
    for (const ItemPtr& item : items) {
      const std::string_view name = trimmed(item->drawn.name);
      if (name.empty() || street_indices_.contains(name) || !is_street_line(*item)) continue;
      street_indices_.emplace(name, streets_.size());
      changed->emplace_back(streets_.size(), item);
      streets_.push_back(std::move(earlier[item.get()]));
    }
  }
  for (const auto& [index, line] : *changed) {
    if (streets_[index].line != line) streets_[index] = street_from(line);
  }
  for (const auto& [index, line] : *changed) streets_[index].next = next_of(*line, streets_);
}

Result<> Project::change(std::string_view label, const std::function<Result<>()>& work) {
  const bool is_outermost = depth_ == 0 && !in_gesture_;
  if (is_outermost) open_.label = label;
  const std::size_t before = open_.swaps.size();
  ++depth_;
  Result<> outcome = work();
  --depth_;
  if (!outcome) take_back_to(before);
  if (is_outermost) close_step();
  return outcome;
}

void Project::replace(const fs::path& file, MapPtr map) {
  open_.swaps.push_back({file.native(), std::exchange(read(file).now, std::move(map))});
  ++revision_;
  if (file == main_file_) list_streets();
}

void Project::put(MapFile map) {
  const fs::path file = map.file();
  const MapPtr old = map_in(file);
  if (!old || old->revision() != map.revision()) {
    replace(file, std::make_shared<MapFile>(std::move(map)));
  }
}

void Project::drop(const fs::path& file) { replace(file, nullptr); }

void Project::take_back_to(std::size_t swaps) {
  if (open_.swaps.size() == swaps) return;
  bool plan_changed = false;
  for (; open_.swaps.size() > swaps; open_.swaps.pop_back()) {
    Swap& last = open_.swaps.back();
    files_.at(last.file).now = std::move(last.other);
    plan_changed = plan_changed || last.file == main_file_.native();
  }
  ++revision_;
  if (plan_changed) list_streets();
}

// Of all that a file went through, only how it began is kept.
void Project::close_step() {
  Step step = std::exchange(open_, {});
  std::set<std::string> seen;
  std::erase_if(step.swaps, [&](const Swap& swap) {
    return !seen.insert(swap.file).second || swap.other == files_.at(swap.file).now;
  });
  if (step.swaps.empty()) return;
  step.swaps.shrink_to_fit();
  done_.push_back(std::move(step));
  undone_.clear();
}

void Project::begin_gesture(std::string_view label) {
  end_gesture();
  in_gesture_ = true;
  open_.label = label;
}

void Project::rewind_gesture() {
  if (in_gesture_) take_back_to(0);
}

void Project::end_gesture() {
  if (std::exchange(in_gesture_, false)) close_step();
}

bool Project::travel(std::vector<Step>& from, std::vector<Step>& to) {
  end_gesture();
  if (from.empty()) return false;
  to.push_back(std::move(from.back()));
  from.pop_back();
  for (Swap& swap : to.back().swaps) std::swap(files_.at(swap.file).now, swap.other);
  ++revision_;
  list_streets();
  return true;
}

bool Project::undo() { return travel(done_, undone_); }
bool Project::redo() { return travel(undone_, done_); }

std::string_view Project::undo_label() const {
  return done_.empty() ? std::string_view{} : done_.back().label;
}

std::string_view Project::redo_label() const {
  return undone_.empty() ? std::string_view{} : undone_.back().label;
}

}  // namespace handfast::edit
