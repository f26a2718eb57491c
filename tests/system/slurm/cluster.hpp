#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/files.hpp"
#include "tests/support/program.hpp"

namespace trigsim::test {

using Words = std::vector<std::string>;

// A one-node Slurm of its own on 127.0.0.1, which lasts as long as this object. It runs one job
// at a time, and its partition "closed" takes jobs but starts none.
class Cluster {
 public:
  Cluster();
  ~Cluster();
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  // Runs a command that knows of no other Slurm. It may begin with NAME=VALUE words.
  ProgramRun run(const Words& command, const std::filesystem::path& folder = {}) const;
  void wait_for_empty_queue() const;

 private:
  class Daemon {
   public:
    Daemon(Words command, const std::filesystem::path& log);
    ~Daemon();
    Daemon(const Daemon&) = delete;
    Daemon& operator=(const Daemon&) = delete;

   private:
    pid_t process_;
  };

  Words isolated(const Words& command) const;
  void wait_until(const std::string& what, const std::function<bool()>& done) const;

  ScratchFolder folder_;
  std::optional<Daemon> munge_, controller_, node_;
};

}  // namespace trigsim::test
