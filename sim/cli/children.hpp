#pragma once

#include <sys/types.h>

#include <functional>
#include <map>

namespace trigsim {

// Runs work in child processes, since SystemC elaborates only once in each. The parent must not
// have elaborated. Children do not outlive this object or the parent.
class Children {
 public:
  Children() = default;
  ~Children();
  Children(const Children&) = delete;
  Children& operator=(const Children&) = delete;

  // The child's exit status is that of `status_of(work)`.
  void start(const std::function<int()>& work);
  // Waits for any one, and returns its status. Its message is printed only now, so that a fault
  // that stops them all is told once. An interrupt is passed on to all.
  int wait();
  int running() const { return static_cast<int>(running_.size()); }

 private:
  void stop_all() const;

  std::map<pid_t, int> running_;  // each with a file for its message
};

}  // namespace trigsim
