#pragma once

#include <span>

#include "common/authoring/compile_street.hpp"

namespace handfast::authoring {

// Gives each street its exposed edges, less those buried across its seams. A draft keeps them, so
// they are found again only for a street that has changed, or whose neighbours' ends have.
void find_edges(std::span<Street> streets, std::span<StreetDraft* const> drafts);

}  // namespace handfast::authoring
