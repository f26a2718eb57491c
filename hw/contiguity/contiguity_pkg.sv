// The shape of a lattice. A plane has one bit a node: node (r, c) is bit r * Columns + c.
package contiguity_pkg;
  localparam int Rows = 16;
  localparam int Columns = 144;
  localparam int Nodes = Rows * Columns;
  localparam int Slices = 10;
  localparam int Sectors = 12;
endpackage
