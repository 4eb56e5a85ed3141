#pragma once

#include <flatbuffers/flatbuffers.h>

#include "common/base/bytes.hpp"

// For the files that read and write FlatBuffers messages.

namespace handfast {

// Null unless every offset in the message stays inside it.
template <typename Root>
const Root* verified_root(const Bytes& message, flatbuffers::uoffset_t max_tables = 4) {
  constexpr flatbuffers::uoffset_t kMaxDepth = 4;
  if (message.size() < sizeof(flatbuffers::uoffset_t)) return nullptr;
  flatbuffers::Verifier verifier{message.data(), message.size(), kMaxDepth, max_tables};
  return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(message.data())
                                              : nullptr;
}

// An absent vector is an empty one.
inline ByteView view_of(const flatbuffers::Vector<std::uint8_t>* vector) {
  return vector == nullptr ? ByteView{} : ByteView{vector->data(), vector->size()};
}

inline auto add_bytes(flatbuffers::FlatBufferBuilder& builder, ByteView bytes) {
  using Offset = flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>>;
  return bytes.empty() ? Offset{} : builder.CreateVector(bytes.data(), bytes.size());
}

template <typename Root>
Bytes finish(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Root> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace handfast
