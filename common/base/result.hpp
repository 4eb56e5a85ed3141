#pragma once

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace handfast {

// One line that names the cause, fit to show to a user.
struct Error {
  std::string message;
};

template <typename T = void>
using Result = tl::expected<T, Error>;

[[nodiscard]] inline tl::unexpected<Error> fail(std::string message) {
  return tl::unexpected<Error>{Error{std::move(message)}};
}

[[nodiscard]] inline tl::unexpected<Error> fail(Error error) {
  return tl::unexpected<Error>{std::move(error)};
}

}  // namespace handfast
