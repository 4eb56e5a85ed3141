#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace handfast {

// A point or a direction on the plan, in tiles, as Tiled shows it: x east, y south.
struct PlanPoint {
  double x = 0;
  double y = 0;

  bool operator==(const PlanPoint&) const = default;
};

constexpr PlanPoint operator+(PlanPoint a, PlanPoint b) { return {a.x + b.x, a.y + b.y}; }
constexpr PlanPoint operator-(PlanPoint a, PlanPoint b) { return {a.x - b.x, a.y - b.y}; }
constexpr PlanPoint operator*(PlanPoint a, double scale) { return {a.x * scale, a.y * scale}; }
constexpr double dot(PlanPoint a, PlanPoint b) { return a.x * b.x + a.y * b.y; }
// Positive when `b` points to the right of `a`.
constexpr double cross(PlanPoint a, PlanPoint b) { return a.x * b.y - a.y * b.x; }
double length(PlanPoint a);

struct PathPoint {
  PlanPoint position;
  PlanPoint heading;  // unit length
};

// All that defines a path. Its numbers must be finite.
struct PathSpec {
  std::vector<PlanPoint> nodes;
  bool closed = false;
  std::optional<PlanPoint> start_heading;  // of any length; a closed path ignores both
  std::optional<PlanPoint> end_heading;

  bool operator==(const PathSpec&) const = default;
};

// A smooth curve through nodes, measured by arc length. For compiling and drawing only.
// It uses nothing but + - * / and sqrt, which give the same bits on every machine.
class Path {
 public:
  // Straight east from the origin.
  Path() = default;
  // Repeated nodes count once. A single node gives a straight line along the start heading.
  explicit Path(PathSpec spec);

  [[nodiscard]] const PathSpec& spec() const { return spec_; }
  [[nodiscard]] double length() const { return marks_.back(); }

  // Beyond either end an open path runs straight on, and a closed one goes round again.
  [[nodiscard]] PathPoint at(double distance) const;

  // The distance, from 0 to length(), at which the path comes nearest to a point.
  [[nodiscard]] double project(PlanPoint point) const;

 private:
  // a + bt + ct² + dt³, for t from 0 to 1.
  struct Cubic {
    PlanPoint a, b, c, d;

    static Cubic between(PathPoint from, PathPoint to);
    [[nodiscard]] PlanPoint position(double t) const;
    [[nodiscard]] PlanPoint velocity(double t) const;
    [[nodiscard]] double length(double from, double to) const;
    [[nodiscard]] double nearest(PlanPoint point, double from, double to) const;
  };

  PathSpec spec_;
  PathPoint start_{{0, 0}, {1, 0}};
  PathPoint end_{{0, 0}, {1, 0}};
  std::vector<Cubic> cubics_;
  std::vector<double> marks_{0};  // the distance at each of the equal steps of every cubic's t
};

}  // namespace handfast
