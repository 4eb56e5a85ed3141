#include "client/render/workshop.hpp"

#include <algorithm>
#include <utility>

namespace handfast::render {

Workshop::Workshop() {
  constexpr unsigned kMostThreads = 6;
  const unsigned count = std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads);
  while (threads_.size() < count) threads_.emplace_back([this] { work(); });
}

Workshop::~Workshop() {
  {
    const std::scoped_lock lock{mutex_};
    is_closing_ = true;
  }
  was_ordered_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workshop::order(const PatchKey& key, Build build) {
  if (!ordered_.insert(key).second) return;
  const std::scoped_lock lock{mutex_};
  waiting_.push_back({key, std::move(build)});
  was_ordered_.notify_one();
}

void Workshop::cancel() {
  const std::scoped_lock lock{mutex_};
  for (const Order& dropped : waiting_) ordered_.erase(dropped.key);
  waiting_.clear();
}

std::optional<BuiltPatch> Workshop::collect(Deadline deadline) {
  if (ordered_.empty()) return std::nullopt;
  std::unique_lock lock{mutex_};
  if (!was_finished_.wait_until(lock, deadline, [this] { return !finished_.empty(); })) {
    return std::nullopt;
  }
  BuiltPatch built = std::move(finished_.front());
  finished_.pop_front();
  was_ordered_.notify_one();
  ordered_.erase(built.key);
  return built;
}

void Workshop::work() {
  // They are collected a few a frame, and each may be megabytes.
  constexpr std::size_t kMostFinished = 32;
  std::unique_lock lock{mutex_};
  while (true) {
    was_ordered_.wait(lock, [this] {
      return is_closing_ || (!waiting_.empty() && finished_.size() < kMostFinished);
    });
    if (is_closing_) return;
    const Order next = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    BuiltPatch built = next.build();
    lock.lock();
    finished_.push_back(std::move(built));
    was_finished_.notify_one();
  }
}

}  // namespace handfast::render
