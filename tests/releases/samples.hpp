#pragma once

#include <filesystem>
#include <string_view>

#include "common/level/world.hpp"
#include "common/net/keys.hpp"

// Makes the files that stand for what users keep, with today's writers.

namespace handfast::releases {

constexpr const char* kSampleAddress = "192.0.2.7:27614";
constexpr const char* kSampleDistrict = "sample";

// It guards nothing, and is the same in every release.
inline Key sample_key(std::string_view name) { return derive_key(Key{}, name); }

// The rooms "midway" and "finished" of the city's campaign.
void write_saves(const World& city, const std::filesystem::path& folder);
void write_server(const std::filesystem::path& folder);
void write_player(const World& city, const std::filesystem::path& folder);
// In hexadecimal: a hello, its reply, and then one message of each kind as "down CHANNEL PACKET"
// or "up CHANNEL PACKET MESSAGE".
void write_conversation(const World& city, const std::filesystem::path& file);

}  // namespace handfast::releases
