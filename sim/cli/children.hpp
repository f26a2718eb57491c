#pragma once

#include <sys/types.h>

#include <functional>
#include <map>

namespace trigsim {

// Runs work in child processes, since SystemC elaborates only once in each. The parent must not
// have elaborated. Children do not outlive this object or the parent.
class Children {
 public:
  struct Finished {
    int job;
    int status;
  };

  Children() = default;
  ~Children();
  Children(const Children&) = delete;
  Children& operator=(const Children&) = delete;

  // The child's exit status is that of `status_of(work)`.
  void start(int job, const std::function<int()>& work);
  // Waits for any one. An interrupt is passed on to all.
  Finished wait();
  int running() const { return static_cast<int>(jobs_.size()); }

 private:
  void stop_all() const;

  std::map<pid_t, int> jobs_;
};

}  // namespace trigsim
