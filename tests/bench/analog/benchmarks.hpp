#pragma once

namespace trigsim::test {

// Each prints its figures, and returns whether they met their targets.
bool bench_solver(bool with_ngspice);
bool bench_agreement();
bool bench_sparse();
bool bench_trigger();
bool bench_tours();
bool bench_networks();

}  // namespace trigsim::test
