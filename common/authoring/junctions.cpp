#include "common/authoring/junctions.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/authoring/atlas.hpp"
#include "common/authoring/plan.hpp"
#include "common/authoring/text.hpp"
#include "common/level/ways.hpp"

namespace handfast::authoring {
namespace {

// In tiles.
constexpr double kOverrun = 6;    // a street may end this far short of its mouth
constexpr double kNearStart = 3;  // a mouth no further along a street is where that one starts
constexpr double kSetBack = 1.5;  // from a street's line to the back of its masonry
constexpr int kGateNodeSpacing = 3;

struct Junction {
  Object* way = nullptr;
  std::size_t home = 0;
  std::size_t other = 0;
  bool is_projected = false;  // the designer gave no `at`

  [[nodiscard]] double middle() const { return way->area.centre().x.to_double(); }
  [[nodiscard]] double at() const { return way->numbers(Property::At).front().to_double(); }
};

// How a street's start is tied to another street.
struct Tie {
  std::size_t street = 0;
  const Junction* by = nullptr;  // or else by a seam
};

class Joiner {
 public:
  Joiner(std::span<Street> streets, const ObjectSources& sources, Findings& findings)
      : streets_{streets}, sources_{sources}, findings_{findings} {
    for (std::size_t i = 0; i < streets.size(); ++i) {
      index_of_.emplace(streets[i].name, i);
      names_.emplace_back(streets[i].name);
    }
  }

  void join(bool complete) {
    for (std::size_t home = 0; home < streets_.size(); ++home) {
      for (Object& object : streets_[home].objects) {
        if (is_way(object.kind)) add(object, home, complete);
      }
    }
    if (!junctions_.empty()) fit_starts();
    for (const Junction& junction : junctions_) {
      if (junction.is_projected && junction.way->kind != ObjectClass::Gate) project(junction);
      const auto sound =
          check_way(*junction.way, streets_[junction.home], streets_[junction.other]);
      if (!sound) refuse(*junction.way, sound.error().message);
    }
    for (Street& street : streets_) {
      std::erase_if(street.objects,
                    [&](const Object& object) { return left_out_.contains(object.name); });
    }
  }

 private:
  void refuse(const Object& way, const std::string& cause) {
    findings_.fault(sources_.at(way.name), cause);
    left_out_.insert(way.name);
  }

  [[nodiscard]] PlanPoint point_of(const Junction& junction) const {
    return streets_[junction.home].path.at(junction.middle()).position;
  }

  void add(Object& way, std::size_t home, bool complete) {
    Junction junction{&way, home, home, way.numbers(Property::At).empty()};
    const auto other = find_other(junction);
    // A street that was left out for a fault of its own is not another fault.
    if (!other && complete) refuse(way, other.error().message);
    if (!other) {
      left_out_.insert(way.name);
      return;
    }
    junction.other = *other;
    way.set_text(Property::To, streets_[*other].name);
    if (const double gap = junction.is_projected ? project(junction) : 0; gap > Atlas::kReach) {
      refuse(way, quote(streets_[*other].name) + " passes " + number_text(std::round(gap)) +
                      " tiles from it on the plan, and must come within 8");
      return;
    }
    junctions_.push_back(junction);
  }

  Result<std::size_t> find_other(const Junction& junction) {
    if (const std::string_view named = junction.way->text(Property::To); !named.empty()) {
      if (const auto found = index_of_.find(named); found != index_of_.end()) return found->second;
      return fail("'to' is " + quote(named) + ", which is not a street" +
                  nearest_hint(named, names_));
    }
    if (!atlas_) atlas_.emplace(streets_);
    std::vector<Projection> near = atlas_->streets_near(point_of(junction), kOverrun);
    std::erase_if(near, [&](const Projection& each) { return !suits(junction, each.street); });
    if (near.empty()) {
      return fail(
          "no other street passes within 8 tiles of it on the plan, " +
          std::string{junction.way->kind == ObjectClass::Drop ? "below it" : "at its height"} +
          "; name one in 'to'");
    }
    if (junction.way->kind != ObjectClass::Drop) return near.front().street;
    return std::ranges::max(
               near, {}, [&](const Projection& each) { return streets_[each.street].base_height; })
        .street;
  }

  [[nodiscard]] bool suits(const Junction& junction, std::size_t index) const {
    const Street& home = streets_[junction.home];
    const Street& other = streets_[index];
    if (index == junction.home || home.next_name == other.name || other.next_name == home.name) {
      return false;
    }
    const Fixed foot = junction.way->area.max.y + home.shift_to(other).y;
    if (junction.way->kind == ObjectClass::Drop) return foot < other.size.y;
    return foot > Fixed{} && foot <= other.size.y;
  }

  // Sets `at`, and returns how far off the other street is there.
  double project(const Junction& junction) const {
    const Projection nearest = project_onto(streets_, junction.other, point_of(junction), kOverrun);
    Fixed at = Fixed::nearest(nearest.x);
    // The two maps of a gate share their columns of tiles.
    if (junction.way->kind == ObjectClass::Gate) {
      at =
          junction.way->area.centre().x + Fixed::nearest(std::round(nearest.x - junction.middle()));
    }
    junction.way->set_numbers(Property::At, {at});
    return nearest.gap;
  }

  // The street that starts at a junction, if either does.
  static std::optional<std::size_t> starting_at(const Junction& junction) {
    if (junction.way->kind == ObjectClass::Drop || junction.home == junction.other) return {};
    if (junction.way->kind == ObjectClass::Alley) {
      if (junction.is_projected && junction.at() <= kNearStart) return junction.other;
      return {};
    }
    if (std::min(junction.at(), junction.middle()) > kLongestOverlap) return {};
    return junction.at() <= junction.middle() ? junction.other : junction.home;
  }

  // From the streets that start freely, down all that hangs on them. Rings stay as they are.
  void fit_starts() {
    std::vector<std::vector<Tie>> tied_to(streets_.size());
    std::vector<bool> is_tied(streets_.size());
    const auto tie = [&](std::size_t from, Tie next) {
      if (!is_tied[next.street]) tied_to[from].push_back(next);
      is_tied[next.street] = true;
    };
    const auto next = next_indices(streets_);
    for (std::size_t i = 0; i < streets_.size(); ++i) {
      if (const auto to = next[i]) tie(i, {*to});
    }
    for (const Junction& junction : junctions_) {
      if (const auto starts = starting_at(junction)) {
        tie(junction.home + junction.other - *starts, {*starts, &junction});
      }
    }

    std::vector<std::size_t> waiting;
    for (std::size_t i = 0; i < streets_.size(); ++i) {
      if (!is_tied[i]) waiting.push_back(i);
    }
    std::vector<bool> has_moved(streets_.size());
    while (!waiting.empty()) {
      const std::size_t from = waiting.back();
      waiting.pop_back();
      for (const Tie& each : tied_to[from]) {
        has_moved[each.street] = each.by != nullptr || has_moved[from];
        if (has_moved[each.street]) fit_start(streets_[from], each);
        waiting.push_back(each.street);
      }
    }
  }

  void fit_start(const Street& from, Tie tie) {
    Path& path = streets_[tie.street].path;
    std::vector<PathPoint> lead_in;
    if (tie.by == nullptr) {
      lead_in = {from.path.at(from.size.x.to_double())};
    } else if (tie.by->way->kind == ObjectClass::Alley) {
      // Clear of the masonry that it leaves, or its floor would show in the gap.
      const PathPoint mouth = from.path.at(tie.by->middle());
      const PlanPoint heading = path.at(0).heading;
      const double clear = kSetBack / std::max(std::abs(cross(mouth.heading, heading)), 0.5);
      lead_in = {{mouth.position + heading * clear, heading}};
    } else {
      // Along the other street, until just past the gate's middle.
      const auto [own, others] = std::minmax({tie.by->at(), tie.by->middle()});
      for (int x = 0; x < own + 2 * kGateNodeSpacing; x += kGateNodeSpacing) {
        lead_in.push_back(from.path.at(others - own + x));
      }
    }
    path = started_along(path, lead_in);
  }

  std::span<Street> streets_;
  const ObjectSources& sources_;
  Findings& findings_;
  std::map<std::string_view, std::size_t> index_of_;
  std::vector<std::string_view> names_;
  std::optional<Atlas> atlas_;
  std::vector<Junction> junctions_;
  std::set<std::string> left_out_;
};

}  // namespace

void join_ways(std::span<Street> streets, const ObjectSources& sources, bool complete,
               Findings& findings) {
  Joiner{streets, sources, findings}.join(complete);
}

}  // namespace handfast::authoring
