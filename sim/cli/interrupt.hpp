#pragma once

namespace trigsim {

// From now on, Ctrl-C and SIGTERM only ask the program to stop. Another, two seconds later,
// stops it at once.
void catch_interrupts();
bool interrupted();

}  // namespace trigsim
