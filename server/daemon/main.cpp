#include <string_view>

#include "server/daemon/programs.hpp"

int main(int argc, char** argv) {
  const std::string_view first = argc > 1 ? argv[1] : "";
  if (first == "admin") return handfast::admin_main(argc - 1, argv + 1);
  if (first == "invite-from-allocation") return handfast::allocation_main(argc - 1, argv + 1);
  return handfast::server_main(argc, argv);
}
