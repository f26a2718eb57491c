// The contiguity trigger: ten image memories, whose lattices all fill at once.
module contiguity_processor (
    input logic clk_i,
    input logic reset_i,

    input logic        mask_write_i,
    input logic [ 7:0] mask_entry_i,
    input logic [11:0] step_budget_i,

    // Every cell has its own line from the front end, so no hit waits for another.
    input logic [contiguity_pkg::Slices-1:0] write_i,
    input logic [contiguity_pkg::Slices*contiguity_pkg::Nodes-1:0] hits_i,

    input logic start_i,  // the images are complete after this edge
    input logic clear_i,  // forget the event

    output logic                               done_o,       // the rest is valid, until clear_i
    output logic [ contiguity_pkg::Slices-1:0] slices_o,
    output logic [contiguity_pkg::Sectors-1:0] sectors_o,
    output logic                               cut_short_o,
    output logic [                       11:0] steps_o
);
  localparam int Nodes = contiguity_pkg::Nodes;
  localparam int Slices = contiguity_pkg::Slices;
  localparam int Sectors = contiguity_pkg::Sectors;

  logic close, fill, step;
  logic [7:0] entry;
  logic [Slices-1:0] growing;
  logic [Slices*Sectors-1:0] reached;

  contiguity_sequencer sequencer (
      .clk_i,
      .reset_i,
      .mask_write_i,
      .mask_entry_i,
      .step_budget_i,
      .clear_i,
      .start_i,
      .growing_i(|growing),
      .close_o(close),
      .entry_o(entry),
      .fill_o(fill),
      .step_o(step),
      .done_o,
      .cut_short_o,
      .steps_o
  );

  for (genvar index = 0; index < Slices; index++) begin : g_slice
    contiguity_slice slice (
        .clk_i,
        .clear_i(reset_i || clear_i),
        .write_i(write_i[index]),
        .hits_i(hits_i[index*Nodes+:Nodes]),
        .close_i(close),
        .entry_i(entry),
        .fill_i(fill),
        .step_i(step),
        .growing_o(growing[index]),
        .sectors_o(reached[index*Sectors+:Sectors])
    );
    assign slices_o[index] = |reached[index*Sectors+:Sectors];
  end

  always_comb begin
    sectors_o = '0;
    for (int index = 0; index < Slices; index++) sectors_o |= reached[index*Sectors+:Sectors];
  end
endmodule
