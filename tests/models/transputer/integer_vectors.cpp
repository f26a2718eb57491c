#include "tests/models/transputer/vectors.hpp"

namespace trigsim::test::vectors {

Vectors arithmetic() {
  const Details error{.error = true};
  return {
      {{"adc"_op, 5}, {37}, {42, old_b, old_c}, 1},
      {{"adc"_op, -300}, {0}, {-300}, 1},
      {{"adc"_op, 1}, {max_int}, {min_int}, 1, error},
      {{"adc"_op, -1}, {min_int}, {max_int}, 1, error},
      {"add"_op, {2, -5}, {-3, old_c}, 1},
      {"add"_op, {min_int, max_int}, {-1}, 1},
      {"add"_op, {max_int, 1}, {min_int}, 1, error},
      {"add"_op, {min_int, min_int}, {0}, 1, error},
      {"sub"_op, {2, 7}, {5, old_c}, 1},
      {"sub"_op, {min_int, -1}, {max_int}, 1},
      {"sub"_op, {min_int, 0}, {min_int}, 1, error},
      {"sub"_op, {1, min_int}, {max_int}, 1, error},
      {"mul"_op, {-6, 7}, {-42, old_c}, 38},
      {"mul"_op, {0x8000, -0x10000}, {min_int}, 38},
      {"mul"_op, {0x8000, 0x10000}, {min_int}, 38, error},
      {"mul"_op, {-1, min_int}, {min_int}, 38, error},
      {"div"_op, {2, -7}, {-3, old_c}, 39},
      {"div"_op, {-2, -7}, {3}, 39},
      {"div"_op, {min_int, min_int}, {1}, 39},
      {"div"_op, {0, 7}, {}, 39, error},
      {"div"_op, {-1, min_int}, {}, 39, error},
      {"rem"_op, {2, -7}, {-1, old_c}, 37},
      {"rem"_op, {-4, 7}, {3}, 37},
      {"rem"_op, {-1, min_int}, {0}, 37},
      {"rem"_op, {0, 7}, {}, 37, error},
      {"sum"_op, {max_int, 1}, {min_int, old_c}, 1},
      {"diff"_op, {1, min_int}, {max_int, old_c}, 1},
      {"prod"_op, {1, 9}, {9, old_c}, 0 + 4},
      {"prod"_op, {10, -9}, {-90}, 3 + 4},
      {"prod"_op, {0x10001, 0x10001}, {0x20001}, 16 + 4},
      {"prod"_op, {-10, 9}, {-90}, 31 + 4, {.chip = Chip::t414}},
      {"prod"_op, {-10, 9}, {-90}, 3 + 5, {.chip = Chip::t800}},
      {"prod"_op, {min_int, 3}, {min_int}, 31 + 5, {.chip = Chip::t800}},
      {"fmul"_op, {0x40000000, 0x40000000}, {0x20000000, old_c}, 35},
      {"fmul"_op, {min_int, 5}, {-5}, 35},
      {"fmul"_op, {0x40000000, 5}, {2}, 35},  // a tie goes to the even result
      {"fmul"_op, {0x40000000, 7}, {4}, 40},
      {"fmul"_op, {0x60000000, -3}, {-2}, 40},
      {"fmul"_op, {min_int, min_int}, {}, 35, error},

      {{"eqc"_op, -2}, {-2}, {1, old_b, old_c}, 2},
      {{"eqc"_op, 0}, {min_int}, {0}, 2},
      {"gt"_op, {-1, 0}, {1, old_c}, 2},
      {"gt"_op, {5, 5}, {0}, 2},
      {"gt"_op, {min_int, max_int}, {1}, 2},
      {"gt"_op, {max_int, min_int}, {0}, 2},
      {"and"_op, {0b1100, 0b1010}, {0b1000, old_c}, 1},
      {"or"_op, {0b1100, 0b1010}, {0b1110, old_c}, 1},
      {"xor"_op, {0b1100, 0b1010}, {0b0110, old_c}, 1},
      {"not"_op, {max_int}, {min_int, old_b, old_c}, 1},
      {"shl"_op, {0, 3}, {3, old_c}, 0 + 2},
      {"shl"_op, {31, 3}, {min_int}, 31 + 2},
      {"shl"_op, {32, -1}, {0}, 32 + 2},
      {"shl"_op, {1000, -1}, {0}, 1000 + 2},
      {"shr"_op, {4, min_int}, {0x08000000, old_c}, 4 + 2},
      {"shr"_op, {33, -1}, {0}, 33 + 2},

      {"xword"_op, {0x80, 0x7F}, {127, old_c}, 4},
      {"xword"_op, {0x80, 0x80}, {-128}, 4},
      {"xword"_op, {0x8000, 0xFFFE}, {-2}, 4},
      {"cword"_op, {0x80, 127}, {127, old_c}, 5},
      {"cword"_op, {0x80, -128}, {-128}, 5},
      {"cword"_op, {min_int, max_int}, {max_int}, 5},
      {"cword"_op, {0x80, 128}, {128}, 5, error},
      {"cword"_op, {0x80, -129}, {-129}, 5, error},
      {"csub0"_op, {10, 9}, {9, old_c}, 2},
      {"csub0"_op, {10, 10}, {10}, 2, error},
      {"csub0"_op, {10, -1}, {-1}, 2, error},
      {"ccnt1"_op, {10, 10}, {10, old_c}, 3},
      {"ccnt1"_op, {10, 0}, {0}, 3, error},
      {"ccnt1"_op, {10, 11}, {11}, 3, error},
      {"ccnt1"_op, {10, -1}, {-1}, 3, error},
  };
}

Vectors long_arithmetic() {
  const Details error{.error = true};
  return {
      {"ladd"_op, {2, 3, 1}, {6}, 2},
      {"ladd"_op, {2, 3, 2}, {5}, 2},  // only the lowest bit of C carries
      {"ladd"_op, {-1, min_int, 1}, {min_int}, 2},
      {"ladd"_op, {0, max_int, 1}, {min_int}, 2, error},
      {"lsub"_op, {2, 7, 1}, {4}, 2},
      {"lsub"_op, {min_int, 0, 1}, {max_int}, 2},
      {"lsub"_op, {0, min_int, 1}, {max_int}, 2, error},
      {"lsum"_op, {max_int, max_int, 1}, {-1, 0}, 3},
      {"lsum"_op, {-1, 0, 1}, {0, 1}, 3},
      {"lsum"_op, {-1, -1, 3}, {-1, 1}, 3},
      {"ldiff"_op, {2, 7, 1}, {4, 0}, 3},
      {"ldiff"_op, {-1, -1, 1}, {-1, 1}, 3},
      {"lmul"_op, {0x10000, 0x30000, 7}, {7, 3}, 33},
      {"lmul"_op, {-1, -1, -1}, {0, -1}, 33},
      {"ldiv"_op, {10, 7, 1}, {429496730, 3}, 35},
      {"ldiv"_op, {-1, -1, -2}, {-1, -2}, 35},
      {"ldiv"_op, {10, 0, 10}, {}, 35, error},
      {"ldiv"_op, {0, 1, 0}, {}, 35, error},
      {"lshl"_op, {4, 0x89ABCDEF, 0x01234567}, {0x9ABCDEF0, 0x12345678}, 4 + 3},
      {"lshl"_op, {32, 5, 6}, {0, 5}, 32 - 28},
      {"lshl"_op, {63, 1, 0}, {0, min_int}, 63 - 28},
      {"lshl"_op, {64, -1, -1}, {0, 0}, 64 - 28},
      {"lshr"_op, {0, 5, 6}, {5, 6}, 0 + 3},
      {"lshr"_op, {8, 0x01234567, 0x89ABCDEF}, {0xEF012345, 0x0089ABCD}, 8 + 3},
      {"lshr"_op, {36, 5, min_int}, {0x08000000, 0}, 36 - 28},
      {"norm"_op, {5, min_int}, {5, min_int, 0}, 0 + 5},
      {"norm"_op, {min_int, 1}, {0, 0xC0000000, 31}, 31 + 5},
      {"norm"_op, {min_int, 0}, {0, min_int, 32}, 32 - 26},
      {"norm"_op, {1, 0}, {0, min_int, 63}, 63 - 26},
      {"norm"_op, {0, 0}, {0, 0, 64}, 3},
      {"xdble"_op, {max_int}, {max_int, 0, old_b}, 2},
      {"xdble"_op, {min_int}, {min_int, -1, old_b}, 2},
      {"csngl"_op, {max_int, 0}, {max_int, old_c}, 3},
      {"csngl"_op, {min_int, -1}, {min_int}, 3},
      {"csngl"_op, {min_int, 0}, {min_int}, 3, error},
      {"csngl"_op, {0, -1}, {0}, 3, error},
      {"csngl"_op, {5, 1}, {5}, 3, error},
  };
}

Vectors t800_integer() {
  constexpr Word crc32 = 0x04C11DB7;
  return only_on(
      Chip::t800,
      {
          {"dup"_op, {}, {old_a, old_a, old_b}, 1},
          {"wsubdb"_op, {data, -3}, {data - 24, old_c}, 3},
          {"bitcnt"_op, {0b101100, 10}, {13, old_c}, 5 + 2},
          {"bitcnt"_op, {-1, 0}, {32}, 31 + 2},
          {"bitrevword"_op, {0x12345678}, {0x1E6A2C48, old_b, old_c}, 36},
          {"bitrevnbits"_op, {4, 0xF1}, {0b1000, old_c}, 4 + 4},
          {"bitrevnbits"_op, {0, -1}, {0}, 0 + 4},
          {"bitrevnbits"_op, {32, 3}, {0xC0000000}, 32 + 4},
          // The remainders of x^32 and of 255 x^32 are entries of every CRC-32 table.
          {"crcword"_op, {0, 1, crc32}, {crc32, crc32}, 35},
          {"crcword"_op, {0x1234, 0xFF, crc32}, {0xB1F740B4 ^ 0x1234}, 35},
          {"crcbyte"_op, {0x5A000000, 0xFF000000, crc32}, {0xB1F740B4 ^ 0x5A, crc32}, 11},
      });
}

Vectors t414_real_support() {
  constexpr Word infinity = 0x7F800000;
  const Details error{.error = true};
  return only_on(
      Chip::t414,
      {
          {"ldinf"_op, {}, {infinity, old_a, old_b}, 1},
          {"cflerr"_op, {0x7F7FFFFF}, {0x7F7FFFFF, old_b, old_c}, 3},
          {"cflerr"_op, {0xFF800000}, {}, 3, error},
          {"cflerr"_op, {0x7F800001}, {}, 3, error},
          // C is four times B, plus 0 for zero, 1 for a number, 2 for infinity or 3 for a NaN.
          {"unpacksn"_op, {0xBFC00000, 2}, {0xC0000000, 127, 4 * 2 + 1}, 15},
          {"unpacksn"_op, {min_int, 1}, {0, 0, 4 * 1 + 0}, 15},
          {"unpacksn"_op, {1, 0}, {0x100, 1, 1}, 15},
          {"unpacksn"_op, {infinity, 0}, {0, 255, 2}, 15},
          {"unpacksn"_op, {infinity + 1, 0}, {0x100, 255, 3}, 15},
          {"postnormsn"_op, {7, min_int, 3}, {7, min_int, 127}, 5, {.given = {{w, 130}}}},
          {"postnormsn"_op, {7, min_int, 3}, {7, min_int, 255}, 5, {.given = {{w, 300}}}},
          {"postnormsn"_op, {0, min_int, 3}, {0, 0x20000000, 0}, 5, {.given = {{w, 2}}}},
          {"roundsn"_op, {0, 0xC000007F, 127}, {0x3FC00000}, 12},
          {"roundsn"_op, {0, 0xC0000080, 127}, {0x3FC00000}, 12},
          {"roundsn"_op, {0, 0xC0000180, 127}, {0x3FC00002}, 12},
          {"roundsn"_op, {1, 0xC0000080, 127}, {0x3FC00001}, 12},  // A breaks the tie
          {"roundsn"_op, {0, 0xC0000081, 127}, {0x3FC00001}, 12},
          {"roundsn"_op, {0, 0xFFFFFF80, 127}, {0x40000000}, 12},  // into the exponent
          {"roundsn"_op, {0, 0x7FFFFF80, 0}, {0x00800000}, 12},
          {"roundsn"_op, {0, 0xFFFFFF80, 254}, {infinity}, 12},
          {"roundsn"_op, {0, 0xC0000000, 255}, {infinity}, 12},
      });
}

}  // namespace trigsim::test::vectors
