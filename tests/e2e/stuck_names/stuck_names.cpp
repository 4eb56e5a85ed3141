// Preloaded into a program, this stands for a name server that never answers. It sends nothing.

#include <netdb.h>
#include <unistd.h>

#include <cstdio>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's are reserved
extern "C" int getaddrinfo(const char* name, const char* /*service*/, const addrinfo* /*hints*/,
                           addrinfo** /*found*/) {
  std::fprintf(stderr, "looking up %s for ever\n", name);
  for (;;) ::pause();
}
