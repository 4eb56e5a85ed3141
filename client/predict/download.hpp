#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "client/predict/client_store.hpp"
#include "common/net/control.hpp"

namespace handfast {

// Gathers a pack: first its manifest, and then the blobs that the store lacks.
class Download {
 public:
  // `store` must outlive it.
  Download(const Welcome& welcome, ClientStore& store);

  // What to ask the server for now, if anything. Call it at first, and after each add().
  [[nodiscard]] Result<std::optional<Want>> next_want();
  // Whether that completed a blob.
  [[nodiscard]] Result<bool> add(const Chunk& chunk);

  [[nodiscard]] bool is_done() const { return entries_ && missing_.empty(); }
  [[nodiscard]] double progress() const;
  [[nodiscard]] Pack pack() const;

 private:
  ClientStore& store_;
  Epoch epoch_;
  BlobEntry manifest_;
  std::optional<std::vector<BlobEntry>> entries_;
  std::deque<BlobEntry> missing_;
  std::size_t asked_for_ = 0;  // of the first of those
  Bytes partial_;
  std::uint64_t bytes_missing_ = 0;
  std::uint64_t bytes_received_ = 0;
};

}  // namespace handfast
