#pragma once

#include <cstddef>
#include <memory>
#include <ranges>
#include <stdexcept>
#include <utility>
#include <vector>

#include "common/net/host.hpp"

namespace handfast {

// A value for each of some peers, found by index: every packet looks one up, and a tree of a
// thousand is out of the cache each time. ENet keeps ids low. A value stays put until it is erased.
template <typename T>
class PeerTable {
 public:
  using Row = std::pair<const PeerId, T>;

  [[nodiscard]] T* find(PeerId peer) {
    return peer < slots_.size() && slots_[peer] ? &slots_[peer]->second : nullptr;
  }

  // For a peer that must be here.
  [[nodiscard]] T& at(PeerId peer) {
    T* value = find(peer);
    if (value == nullptr) throw std::out_of_range{"no such peer"};
    return *value;
  }

  void put(PeerId peer, T value) {
    if (peer >= slots_.size()) slots_.resize(std::size_t{peer} + 1);
    slots_[peer] = std::make_unique<Row>(peer, std::move(value));
  }
  void erase(PeerId peer) {
    if (peer < slots_.size()) slots_[peer].reset();
  }

  // Above every id that it holds.
  [[nodiscard]] std::size_t id_limit() const { return slots_.size(); }
  // In order of id.
  [[nodiscard]] auto rows() { return taken<Row>(); }
  [[nodiscard]] auto rows() const { return taken<const Row>(); }

 private:
  template <typename Seen>
  [[nodiscard]] auto taken() const {
    return slots_ | std::views::filter([](const auto& slot) { return slot != nullptr; }) |
           std::views::transform([](const auto& slot) -> Seen& { return *slot; });
  }

  std::vector<std::unique_ptr<Row>> slots_;
};

}  // namespace handfast
