#pragma once

namespace trigsim {

// From now on, Ctrl-C and SIGTERM only ask the program to stop. Another, two seconds later,
// stops it at once.
void catch_interrupts();
bool interrupted();
// For a program that has dealt with one, and goes on.
void forget_interrupt();

}  // namespace trigsim
