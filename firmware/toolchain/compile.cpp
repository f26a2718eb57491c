#include "firmware/toolchain/compile.hpp"
