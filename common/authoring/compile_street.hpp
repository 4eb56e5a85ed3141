#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/authoring/findings.hpp"
#include "common/level/street.hpp"

namespace handfast::authoring {

// Where each object of a world was drawn, by name. It also has those left out for a fault.
using ObjectSources = std::map<std::string, Source, std::less<>>;

// A street with its blocks and objects. Its edges depend on its neighbours, and come later.
struct StreetDraft {
  Street street;
  std::vector<Box> cancels;
};

// Nothing if the map cannot be a street at all. Lesser faults only leave their object out.
std::optional<StreetDraft> compile_street(const tiled::Map& map, const std::string& name,
                                          ObjectSources& sources, Findings& findings);

}  // namespace handfast::authoring
