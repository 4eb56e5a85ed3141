#include "tests/testkit/level_map.hpp"

#include <algorithm>
#include <locale>
#include <sstream>
#include <string_view>
#include <vector>

#include "common/os/files.hpp"
#include "tests/testkit/or_fail.hpp"

namespace handfast::test {
namespace {

using testkit::Failure;
using testkit::Point;
using testkit::Prop;

constexpr int kPixelsPerTile = 32;
// A row of any of these is one object.
constexpr std::string_view kJoinedLetters = "#gsiR=^";

std::optional<Prop> prop_for(char letter) {
  const auto blocker = [](const char* key, const char* value) {
    return Prop{.kind = "blocker", .properties = {{key, value}}};
  };
  switch (letter) {
    case '#': return blocker("material", "stone");
    case 'g': return blocker("material", "grass");
    case 's': return blocker("material", "sand");
    case 'i': return blocker("material", "ice");
    case 'R': return blocker("rough", "true");
    case 'O': return blocker("shape", "circle");
    case '/': return blocker("shape", "lower_right");
    case '\\': return blocker("shape", "lower_left");
    case '=':
      return Prop{
          .kind = "blocker",
          .properties = {
              {"solid_left", "false"}, {"solid_right", "false"}, {"solid_bottom", "false"}}};
    case '^': return Prop{.kind = "hazard"};
    case 'C': return Prop{.kind = "crate"};
    case '1': return Prop{.kind = "checkpoint", .name = "start", .properties = {{"start", "true"}}};
    default: return std::nullopt;
  }
}

std::vector<Prop> props_in(const std::vector<std::string>& picture, std::size_t seam) {
  std::vector<Prop> props;
  int crates = 0;
  for (std::size_t row = 0; row < picture.size(); ++row) {
    const std::string& line = picture[row];
    const std::string where = "row " + std::to_string(row + 1) + " of the picture";
    if (line.size() != picture.front().size()) throw Failure{where + " is not as long as row 1"};
    for (std::size_t column = 0, end = 0; column < line.size(); column = end) {
      const char letter = line[column];
      const bool joins = kJoinedLetters.find(letter) != std::string_view::npos;
      end = joins ? std::min(line.find_first_not_of(letter, column), line.size()) : column + 1;
      if (column < seam) end = std::min(end, seam);
      if (letter == '.' || letter == ' ' || letter == '2') continue;
      auto prop = prop_for(letter);
      if (!prop) {
        throw Failure{where + " has an unknown tile in column " + std::to_string(column + 1)};
      }
      prop->at = {static_cast<double>(column), static_cast<double>(row)};
      prop->size = {static_cast<double>(end - column), 1};
      if (letter == 'C') prop->name = "crate_" + std::to_string(++crates);
      props.push_back(*prop);
    }
  }
  return props;
}

std::string attribute(std::string_view name, std::string_view value) {
  std::string text = " " + std::string{name} + "=\"";
  for (const char letter : value) {
    const bool is_markup = letter == '&' || letter == '<' || letter == '"';
    text += is_markup ? "&#" + std::to_string(letter) + ";" : std::string{letter};
  }
  return text + '"';
}

void write_prop(std::ostream& out, const Prop& prop, int id) {
  out << "  <object id=\"" << id << '"' << attribute("name", prop.name)
      << attribute("type", prop.kind) << " x=\"" << prop.at.x * kPixelsPerTile << "\" y=\""
      << prop.at.y * kPixelsPerTile << "\" width=\"" << prop.size.x * kPixelsPerTile
      << "\" height=\"" << prop.size.y * kPixelsPerTile << "\"><properties>";
  for (const auto& [name, value] : prop.properties) {
    out << "<property" << attribute("name", name) << attribute("value", value) << "/>";
  }
  out << "</properties>";
  if (!prop.points.empty()) {
    const bool is_loop = prop.points.size() > 2 && prop.points.front() == prop.points.back();
    out << (is_loop ? "<polygon" : "<polyline") << " points=\"";
    for (std::size_t index = 0; index < prop.points.size() - (is_loop ? 1 : 0); ++index) {
      const Point point = prop.points[index];
      out << (index > 0 ? " " : "") << point.x * kPixelsPerTile << ',' << point.y * kPixelsPerTile;
    }
    out << "\"/>";
  } else if (prop.size == Point{}) {
    out << "<point/>";
  }
  out << "</object>\n";
}

// Of the columns from `begin` up to `end`, with the props that start in them.
std::string map_of_part(const testkit::Level& level, std::size_t begin, std::size_t end) {
  const auto left = static_cast<double>(begin);
  const bool is_last = end == level.picture.front().size();
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out.precision(12);
  out << R"(<map version="1.8" orientation="orthogonal" width=")" << end - begin << "\" height=\""
      << level.picture.size() << "\" tilewidth=\"" << kPixelsPerTile << "\" tileheight=\""
      << kPixelsPerTile << "\">\n <objectgroup id=\"1\" name=\"Level\">\n";
  int id = 0;
  std::vector<Prop> props = props_in(level.picture, static_cast<std::size_t>(level.seam));
  props.insert(props.end(), level.props.begin(), level.props.end());
  for (Prop& prop : props) {
    const double x = prop.at.x + (prop.points.empty() ? 0 : prop.points.front().x);
    if ((begin > 0 && x < left) || (!is_last && x >= static_cast<double>(end))) continue;
    prop.at.x -= left;
    write_prop(out, prop, ++id);
  }
  out << " </objectgroup>\n</map>\n";
  return out.str();
}

std::string plan_of_two_streets(int seam, int width) {
  const auto street = [](const char* name, int from, int to, const char* next) {
    return "  <object" + attribute("id", std::to_string(from + 1)) + attribute("name", name) +
           R"( type="street" y="0")" + attribute("x", std::to_string(from)) +
           R"(><properties><property name="next")" + attribute("value", next) +
           "/></properties><polyline" +
           attribute("points", "0,0 " + std::to_string(to - from) + ",0") + "/></object>\n";
  };
  return R"(<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">)"
         "\n <objectgroup>\n" +
         street("level", 0, seam, "level_2") + street("level_2", seam, width, "") +
         " </objectgroup>\n</map>\n";
}

}  // namespace

std::filesystem::path write_level(const testkit::Level& level,
                                  const std::filesystem::path& folder) {
  if (!find_foot(level, '1')) throw Failure{"the picture needs a 1, where the game begins"};
  const std::size_t width = level.picture.front().size();
  const auto seam = static_cast<std::size_t>(level.seam);
  if (seam >= width) throw Failure{"the seam is outside the picture"};
  if (seam == 0) {
    or_fail(os::write_text(folder / "level.tmx", map_of_part(level, 0, width)));
    return folder / "level.tmx";
  }
  std::filesystem::path world = folder / "level";
  or_fail(os::write_text(world / "level.tmx", map_of_part(level, 0, seam)));
  or_fail(os::write_text(world / "level_2.tmx", map_of_part(level, seam, width)));
  or_fail(
      os::write_text(world / "plan.tmx", plan_of_two_streets(level.seam, static_cast<int>(width))));
  return world;
}

std::optional<Point> find_foot(const testkit::Level& level, char letter) {
  for (std::size_t row = 0; row < level.picture.size(); ++row) {
    const std::size_t column = level.picture[row].find(letter);
    if (column == std::string::npos) continue;
    return Point{static_cast<double>(column) + 0.5, static_cast<double>(row) + 1};
  }
  return std::nullopt;
}

}  // namespace handfast::test
