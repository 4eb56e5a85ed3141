#include "common/authoring/edit/script.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/authoring/edit/clip.hpp"
#include "common/authoring/edit/course.hpp"
#include "common/authoring/edit/legend.hpp"
#include "common/authoring/edit/nodes.hpp"
#include "common/authoring/edit/painting.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/street_parts.hpp"
#include "common/authoring/edit/words.hpp"
#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"

namespace handfast::edit {
namespace {

using authoring::name_key;
using authoring::quote;

constexpr std::string_view kFormat = "handfast-edit";

class Script {
 public:
  Script(Project& project, Lines& lines) : project_{project}, lines_{lines} {
    if (!project.has_plan()) map_ = project.streets().front().name;
  }

  void run(Words& words) {
    using Command = void (Script::*)(Words&);
    static constexpr auto kCommands = std::to_array<std::pair<std::string_view, Command>>({
        {"world", &Script::on_world},     {"plan", &Script::on_plan},
        {"street", &Script::on_street},   {"clear", &Script::on_clear},
        {"nodes", &Script::on_nodes},     {"course", &Script::on_course},
        {"node", &Script::on_node},       {"level", &Script::on_level},
        {"size", &Script::on_size},       {"grow", &Script::on_grow},
        {"origin", &Script::on_origin},   {"legend", &Script::on_legend},
        {"picture", &Script::on_picture}, {"fill", &Script::on_fill},
        {"flood", &Script::on_flood},     {"copy", &Script::on_copy},
        {"paste", &Script::on_paste},     {"place", &Script::on_place},
        {"move", &Script::on_move},       {"set", &Script::on_set},
        {"unset", &Script::on_unset},     {"remove", &Script::on_remove},
        {"rename", &Script::on_rename},   {"wire", &Script::on_wire},
        {"unwire", &Script::on_unwire},   {"seam", &Script::on_seam},
        {"way", &Script::on_way},         {"stitch", &Script::on_stitch},
        {"split", &Script::on_split},     {"ramp", &Script::on_ramp},
        {"fit", &Script::on_fit},
    });
    std::vector<std::string_view> known;
    for (const auto& [name, command] : kCommands) {
      known.push_back(name);
      if (!words.take(name)) continue;
      (this->*command)(words);
      words.finish();
      return;
    }
    refuse(quote(words.peek()) + " is not a command" +
           authoring::nearest_hint(words.peek(), known));
  }

 private:
  [[nodiscard]] const std::string& map() const {
    if (!map_) refuse("choose a street first, with 'street NAME'");
    return *map_;
  }

  [[nodiscard]] const std::string& street() const {
    if (map() == kPlan) refuse("this is for a street, and the plan is chosen");
    return *map_;
  }

  [[nodiscard]] CellBox bounds() const { return need(project_.need_map(map()))->bounds(); }

  void choose(std::string map_name) {
    map_ = std::move(map_name);
    origin_ = {};
  }

  // A y of ~ stands for the highest floor, and ~Y for the first one at or below Y.
  [[nodiscard]] Point place_from(std::string_view word) const {
    const Point origin{static_cast<double>(origin_.x), static_cast<double>(origin_.y)};
    const std::size_t mark = word.find(",~");
    if (mark == std::string_view::npos) return point_from(word) + origin;
    const std::string_view top = word.substr(mark + 2);
    const Point from{number_from(word.substr(0, mark), "a place") + origin.x,
                     top.empty() ? bounds().y : number_from(top, "a place") + origin.y};
    const auto floor = floor_under(*need(project_.need_map(street())), from);
    if (!floor) refuse("there is no floor of tiles at " + quote(word));
    return {from.x, *floor};
  }

  Figure figure(Words& words) const {
    return read_figure(words, [&](std::string_view word) { return place_from(word); });
  }

  ObjectRef object(Words& words) const {
    const std::string name = words.word("an object's name");
    if (auto found = find_object(project_, name)) return *found;
    std::vector<std::string> names;
    if (const MapPtr here = map_ ? project_.map(*map_) : nullptr) {
      for (const ItemPtr& item : here->items()) names.push_back(name_of(*map_, *item));
    }
    const std::vector<std::string_view> known{names.begin(), names.end()};
    refuse("there is no object " + quote(name) + authoring::nearest_hint(name, known));
  }

  std::size_t layer() {
    const auto found = need(project_.need_map(street()))->terrain_layer();
    return found ? *found : need(add_layer(project_, street(), LayerKind::Tiles, "terrain"));
  }

  Gid gid_of(std::string_view word, std::string_view material = "stone") {
    const auto id = legend_.tile(word, material);
    return id ? need(use_tile(project_, street(), {need(terrain_tileset()), {}, *id})) : 0;
  }

  // The commands pass over such cells, but in a script they are a slip.
  void check_inside(CellBox box) const {
    const MapPtr here = need(project_.need_map(street()));
    if (box.empty() || intersection(box, here->bounds()) == box) return;
    if (here->head().infinite) {
      const CellBox grown = box_around(box, here->bounds());
      return need(check_street_size(std::max(grown.width, kMinStreetLength), grown.height));
    }
    const auto text = [](int x, int y) { return std::to_string(x) + "," + std::to_string(y); };
    refuse("it reaches from " + text(box.x, box.y) + " to " + text(box.right(), box.bottom()) +
           ", and the map ends at " + text(here->bounds().width, here->bounds().height));
  }

  CellBox box(Words& words) const {
    const Cell corner = words.cell() + origin_;
    const Cell size = words.size();
    return {corner.x, corner.y, size.x, size.y};
  }

  void set_size(Cell size) {
    MapFile changed = copy_of(project_, street());
    const CellBox old = changed.bounds();
    need(check_street_size(size.x, size.y));
    if (old.width == size.x && old.height == size.y) return;
    need(changed.reframe({old.x, old.y, size.x, size.y}));
    project_.put(std::move(changed));
  }

  void on_world(Words& /*words*/) { need(project_.need_map(kPlan)); }
  void on_plan(Words& /*words*/) { choose(std::string{kPlan}); }
  void on_clear(Words& /*words*/) { need(clear_street(project_, street())); }
  void on_size(Words& words) { set_size(words.size()); }
  void on_fit(Words& /*words*/) { need(fit_to_line(project_, street())); }
  void on_origin(Words& words) { origin_ = words.cell(); }

  void on_street(Words& words) {
    choose(words.word("a street's name"));
    const auto size = is_size(words.peek()) ? std::optional{words.size()} : std::nullopt;
    if (size && project_.street(street()) == nullptr) {
      // Clear of the others until it is given its line.
      const double y = 20.0 * static_cast<double>(project_.streets().size() + 1);
      need(add_street(
          project_, {street(), {{0, y}, {static_cast<double>(size->x), y}}, size->x, size->y, 0}));
    }
    need(project_.need_street(street()));
    if (size) set_size(*size);
    for (const auto& [property, value] : words.settings()) {
      need(set_property(project_, need_planned(project_, street()).ref(), property, value));
    }
  }

  void on_nodes(Words& words) {
    std::vector<Point> nodes;
    while (words.more()) nodes.push_back(point_from(words.word({})));
    set_line(project_, street(), std::move(nodes));
  }

  void on_course(Words& words) {
    set_line(project_, street(), read_course(words, project_, bounds().width));
  }

  void on_node(Words& words) {
    const std::string verb = name_key(words.word("'add', 'move' or 'remove'"));
    const bool is_track = words.take("of");
    const ObjectRef line = is_track ? object(words) : need_planned(project_, street()).ref();
    const int count = static_cast<int>(project_.item(line)->figure.points.size());
    int index = 0;
    if (words.take("end")) {
      index = verb == "add" ? count : count - 1;
    } else if (!words.take("start")) {
      index = words.whole("a node's number") - 1;
    }
    if (index < 0) refuse("nodes are counted from 1");
    const auto at = static_cast<std::size_t>(index);
    if (verb == "add") {
      need(insert_node(project_, line, at));
    } else if (verb == "remove") {
      need(remove_node(project_, line, at));
    } else if (verb == "move") {
      const std::string to = words.word("a place");
      need(move_node(project_, line, at, is_track ? place_from(to) : point_from(to)));
    } else {
      refuse(quote(verb) + " is not 'add', 'move' or 'remove'");
    }
  }

  void on_level(Words& words) {
    const double own = words.number("a y");
    const PlanStreet other = need_planned(project_, words.word("a street"));
    const double altitude =
        other.height + need(project_.need_map(other.name))->bounds().bottom() - words.number("a y");
    set_height(project_, street(), altitude - (bounds().bottom() - own));
  }

  void on_grow(Words& words) {
    const std::map<std::string, int Margins::*> sides{{"left", &Margins::left},
                                                      {"top", &Margins::top},
                                                      {"right", &Margins::right},
                                                      {"bottom", &Margins::bottom}};
    Margins by;
    do {
      const std::string side = words.word("a side");
      if (!sides.contains(name_key(side)))
        refuse(quote(side) + " is not left, right, top or bottom");
      by.*sides.at(name_key(side)) = words.whole("a count of tiles");
    } while (words.more());
    need(resize(project_, street(), by));
  }

  void on_legend(Words& words) {
    const std::string character = words.symbol("a character");
    legend_.define(character, words.symbol("a tile"));
  }

  void on_picture(Words& words) {
    Cell pen = words.cell() + origin_;
    std::string material = "stone";
    for (const auto& [name, value] : words.settings()) {
      if (name_key(name) != "material") refuse("a picture takes only 'material'");
      material = value;
    }
    static_cast<void>(legend_.tile("box", material));
    const int first_line = lines_.number();
    std::map<char, Gid> gids;
    std::vector<Dab> dabs;
    for (;; ++pen.y) {
      auto row = lines_.raw();
      if (!row) refuse("the picture on line " + std::to_string(first_line) + " has no 'end'");
      if (Words{*row}.take("end")) break;
      if (const std::size_t bar = row->find('|'); bar != std::string_view::npos)
        row->remove_prefix(bar + 1);
      if (trimmed(*row).empty()) continue;
      const std::string_view marks = trimmed(*row);
      const int x = pen.x + static_cast<int>(marks.data() - row->data());
      check_inside({x, pen.y, static_cast<int>(marks.size()), 1});
      for (std::size_t i = 0; i < marks.size(); ++i) {
        if (marks[i] == ' ') continue;
        if (!gids.contains(marks[i])) gids[marks[i]] = gid_of(marks.substr(i, 1), material);
        dabs.push_back({{x + static_cast<int>(i), pen.y}, gids.at(marks[i])});
      }
    }
    need(paint(project_, street(), layer(), dabs));
  }

  void on_fill(Words& words) {
    const CellBox area = box(words);
    check_inside(area);
    const Gid gid = gid_of(words.symbol("a tile"));
    need(fill(project_, street(), layer(), area, gid));
  }

  void on_ramp(Words& words) {
    const CellBox area = box(words);
    check_inside(area);
    const bool rises = words.take("up");
    if (!rises && !words.take("down")) refuse("a ramp goes 'up' or 'down'");
    const std::string material = words.more() ? words.word({}) : "stone";
    std::vector<Dab> dabs;
    std::map<std::string_view, Gid> gids;
    area.for_each([&](Cell cell) {
      const std::string_view shape =
          shape_in_ramp(cell - area.corner(), {area.width, area.height}, rises);
      if (shape.empty()) return;
      if (!gids.contains(shape)) gids[shape] = gid_of(shape, material);
      dabs.push_back({cell, gids.at(shape)});
    });
    need(paint(project_, street(), layer(), dabs));
  }

  void on_flood(Words& words) {
    const Cell from = words.cell() + origin_;
    check_inside({from.x, from.y, 1, 1});
    const Gid gid = gid_of(words.symbol("a tile"));
    need(flood(project_, street(), layer(), from, gid));
  }

  void on_copy(Words& words) {
    const CellBox area = box(words);
    clip_ = need(copy(project_, street(), layer(), area, objects_in(project_, street(), area)));
  }

  void on_paste(Words& words) {
    if (!clip_) refuse("nothing has been copied");
    const Cell at = words.cell() + origin_;
    need(paste(project_, street(), {}, *clip_,
               {static_cast<double>(at.x), static_cast<double>(at.y)}));
  }

  void on_place(Words& words) {
    NewObject wanted{words.word("a class")};
    if (!is_point(words.peek()) && words.peek() != "on")
      wanted.name = words.word("a name or a place");
    wanted.figure = figure(words);
    wanted.settings = words.settings();
    const auto kind = authoring::find_class(wanted.class_name);
    if (kind && wanted.figure.shape == Shape::Dot && map() != kPlan) {
      wanted.figure = usual_figure(*kind, wanted.figure.at);
    }
    need(place(project_, map(), wanted));
  }

  void on_move(Words& words) {
    ObjectRef ref = object(words);
    if (words.take("by")) {
      need(move_objects(project_, {&ref, 1}, point_from(words.word("a distance"))));
      return;
    }
    if (ref.map != map()) ref = need(move_to_street(project_, {&ref, 1}, street(), {})).front();
    const Figure old = project_.item(ref)->figure;
    Figure to = figure(words);
    if (to.shape == Shape::Dot) {
      const Point foot{old.bounds().middle().x, old.bounds().max.y};
      to = old.moved(to.at - (old.has_points() ? old.at : foot));
    }
    need(reshape(project_, ref, to));
  }

  void on_set(Words& words) {
    const ObjectRef ref = object(words);
    for (const auto& [name, value] : words.settings())
      need(set_property(project_, ref, name, value));
  }

  void on_unset(Words& words) {
    const ObjectRef ref = object(words);
    do {
      need(reset_property(project_, ref, words.word("a property")));
    } while (words.more());
  }

  void on_remove(Words& words) {
    if (words.take("street")) {
      need(remove_street(project_, words.word("a street")));
      return;
    }
    std::vector<ObjectRef> refs{object(words)};
    while (words.more()) refs.push_back(object(words));
    need(remove_objects(project_, refs));
  }

  void on_rename(Words& words) {
    if (words.take("street")) {
      const std::string old = words.word("a street");
      const std::string name = words.word("a new name");
      need(rename_street(project_, old, name));
      if (map_ == old) map_ = name;
      return;
    }
    const ObjectRef ref = object(words);
    need(rename(project_, ref, words.word("a new name")));
  }

  void on_wire(Words& words) {
    const ObjectRef source = object(words);
    const ObjectRef target = object(words);
    need(wire(project_, source, target, words.more() ? words.word({}) : "wired_to"));
  }

  void on_unwire(Words& words) {
    const std::string source = words.word("a switch");
    const ObjectRef target = object(words);
    need(unwire(project_, target, source, words.more() ? words.word({}) : "wired_to"));
  }

  void on_seam(Words& words) {
    const std::string first = words.word("a street");
    need(join(project_, first, words.word("the next street")));
  }

  void on_way(Words& words) {
    if (words.take("seam")) {
      need(drop_seam(project_, point_from(words.word("a place"))));
      return;
    }
    const auto kind = authoring::find_class(words.word("'alley', 'gate', 'drop' or 'seam'"));
    const std::string name = is_point(words.peek()) ? "" : words.word("a name or a place");
    need(drop_way(project_, kind.value_or(ObjectClass::Marker), point_from(words.word("a place")),
                  name));
  }

  void on_stitch(Words& words) {
    const std::string first = words.word("a street");
    const std::string second = words.word("the street that follows it");
    const bool keeps_second = words.take("backwards");
    choose(keeps_second ? second : first);
    need(stitch(project_, street(), keeps_second ? End::Start : End::Finish,
                keeps_second ? first : second));
  }

  void on_split(Words& words) {
    const int column = words.whole("a column") + origin_.x;
    const std::string name = words.word("the new street's name");
    int overlap = 0;
    for (const auto& [option, value] : words.settings()) {
      if (name_key(option) != "gate") refuse("a split takes only 'gate'");
      overlap = Words{value}.whole("a gate's length");
    }
    need(split(project_, street(), column, name, overlap));
  }

  Project& project_;
  Lines& lines_;
  std::optional<std::string> map_;
  Cell origin_;
  Legend legend_;
  std::optional<Clip> clip_;
};

}  // namespace

Result<> run_script(Project& project, std::string_view text, std::string_view name) {
  Lines lines{text};
  const auto done = as_step(project, "Run script", [&] {
    lines.check_header(kFormat, kScriptVersion);
    Script script{project, lines};
    while (auto words = lines.next()) script.run(*words);
  });
  if (done) return {};
  return fail(tiled::location(name, lines.number()) + ": " + done.error().message);
}

Result<Project> open_for_script(const std::filesystem::path& dir_or_map, std::string_view text) {
  // A script that cannot be read is left for run_script() to refuse.
  const auto lacks_world = attempt([&] {
    Lines lines{text};
    lines.check_header(kFormat, kScriptVersion);
    auto first = lines.next();
    return !first || !first->take("world");
  });
  if (!lacks_world.value_or(false)) {
    if (auto blank = Project::blank(dir_or_map)) return blank;
  }
  return Project::open(dir_or_map);
}

}  // namespace handfast::edit
