#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/edit/project.hpp"

// Commands on whole streets.

namespace handfast::edit {

// A saved world of one street that can be played at once. It refuses a folder that has a plan.
[[nodiscard]] Result<Project> new_world(const std::filesystem::path& folder);

struct NewStreet {
  std::string name;
  std::vector<Point> nodes;  // at least two
  int length = 0;            // 0 is that of its line
  int rows = 20;
  int floor_rows = 6;
  double height = 0;
};
// If the folder already has a map of that name, the street takes it as it is.
[[nodiscard]] Result<> add_street(Project& project, const NewStreet& street);
// With its map, and the seams and wires that led to it.
[[nodiscard]] Result<> remove_street(Project& project, std::string_view street);
// Its unnamed objects keep the names that they had, and seams and ways follow.
[[nodiscard]] Result<> rename_street(Project& project, std::string_view street,
                                     std::string_view name);
// `wanted` if no street or file has that name, and otherwise with the next free number.
std::string unused_street_name(const Project& project, std::string_view wanted);
[[nodiscard]] Result<> clear_street(Project& project, std::string_view street);

// Tiles to add on each side, or to cut if negative.
struct Margins {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};
enum class NewColumns : std::uint8_t { Empty, LikeTheEdge };
// What is on the street stays where it was in the world: its line, its height and the ways into it
// are adjusted. Tiles that are cut off are lost, and objects are kept.
[[nodiscard]] Result<> resize(Project& project, std::string_view street, Margins by,
                              NewColumns columns = NewColumns::Empty);
// Makes the map as long as its line.
[[nodiscard]] Result<> fit_to_line(Project& project, std::string_view street);

enum class End : std::uint8_t { Start, Finish };
// Makes `other` part of `street`, at that end of it, with its tiles, objects, line and seam.
// Heights are kept. An overlap that a gate spans is kept once, and the gate goes.
[[nodiscard]] Result<> stitch(Project& project, std::string_view street, End end,
                              std::string_view other);
// The columns from `column` on become a new street. The two meet at a seam, or with an `overlap`
// share that many columns from there on, under a gate.
[[nodiscard]] Result<> split(Project& project, std::string_view street, int column,
                             std::string_view new_name, int overlap = 0);

// Joins the end of one to the start of the other, whose line is slid there.
[[nodiscard]] Result<> join(Project& project, std::string_view street, std::string_view next);

struct StreetSpot {
  std::string street;
  double x = 0;
  double gap = 0;  // from the point that was asked about
};
// Those within `reach` tiles of a point on the plan, the nearest first.
std::vector<StreetSpot> streets_near(const Project& project, Point point, double reach = 8);

// Joins the end that is nearest to the point to the start that is, and sets the later street's
// height so that their floors meet.
[[nodiscard]] Result<> drop_seam(Project& project, Point point);
// An alley, a gate or a drop between the two streets that pass nearest. It is put on the map of the
// one that it leads out of, on its floor. A gate covers their whole overlap.
[[nodiscard]] Result<ObjectRef> drop_way(Project& project, ObjectClass kind, Point point,
                                         std::string_view name = {});

}  // namespace handfast::edit
