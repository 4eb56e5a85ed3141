#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "common/base/result.hpp"
#include "common/sim/save/save.hpp"

namespace handfast {

// The city, and the save of a pair who play its campaign, at each checkpoint that they reach.
// Rooms that resume these are spread over the city, and remember as much as real ones.
struct Campaign {
  std::shared_ptr<const World> world;
  std::vector<Save> saves;

  [[nodiscard]] static Result<Campaign> play();

  // Gives each room a save in a server's data folder, at even steps through the campaign.
  [[nodiscard]] Result<> spread(const std::vector<std::string>& rooms,
                                const std::filesystem::path& data_dir) const;
};

}  // namespace handfast
