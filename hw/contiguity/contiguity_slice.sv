// One theta slice: its image memory, its switches, and the lattice of nodes that they join.
module contiguity_slice (
    input logic clk_i,
    input logic clear_i,

    input logic                             write_i,
    input logic [contiguity_pkg::Nodes-1:0] hits_i,   // cells to set

    input logic       close_i,
    input logic [7:0] entry_i,

    input  logic fill_i,    // the switches are closed, and growing_o is wanted
    input  logic step_i,
    output logic growing_o, // a step would add a node

    output logic [contiguity_pkg::Sectors-1:0] sectors_o  // with a live node in the outer row
);
  // One copy of the generated code then serves all ten slices.
  /*verilator no_inline_module*/

  localparam int Columns = contiguity_pkg::Columns;
  localparam int Nodes = contiguity_pkg::Nodes;
  localparam int SectorColumns = Columns / contiguity_pkg::Sectors;
  localparam logic [Nodes-1:0] LastColumn = {contiguity_pkg::Rows{1'b1, {Columns - 1{1'b0}}}};

  logic [Nodes-1:0] image_q  /*verilator public_flat_rd*/;
  logic [Nodes-1:0] live_q  /*verilator public_flat_rd*/;
  logic [Nodes-1:0] vertical, horizontal, outward, inward, forward, backward, gained;

  contiguity_switches switches (
      .clk_i,
      .clear_i,
      .close_i,
      .entry_i,
      .image_i(image_q),
      .vertical_o(vertical),
      .horizontal_o(horizontal)
  );

  always_comb begin
    outward = '0;
    inward = '0;
    forward = '0;
    backward = '0;
    gained = '0;
    growing_o = 1'b0;
    if (fill_i) begin
      outward = (live_q & vertical) << Columns;
      inward = (live_q >> Columns) & vertical;
      forward = live_q & horizontal;
      forward = (forward & ~LastColumn) << 1 | (forward & LastColumn) >> Columns - 1;
      backward = ((live_q >> 1) & ~LastColumn | (live_q << Columns - 1) & LastColumn) & horizontal;
      gained = (outward | inward | forward | backward) & ~live_q;
      growing_o = |gained;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) image_q <= '0;
    else if (write_i) image_q <= image_q | hits_i;

    if (clear_i) live_q <= Nodes'({Columns{1'b1}});  // the innermost row is driven
    else if (step_i) live_q <= live_q | gained;
  end

  for (genvar sector = 0; sector < contiguity_pkg::Sectors; sector++) begin : g_sector
    assign sectors_o[sector] = |live_q[Nodes-Columns+sector*SectorColumns+:SectorColumns];
  end
endmodule
