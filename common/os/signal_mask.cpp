#include "common/os/signal_mask.hpp"

#include <pthread.h>

#include <csignal>
#include <initializer_list>

namespace handfast::os {

void block_signals_on_this_thread() {
  sigset_t signals{};
  sigemptyset(&signals);
  for (const int signal : {SIGPIPE, SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace handfast::os
