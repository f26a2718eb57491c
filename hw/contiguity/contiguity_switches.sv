// The switch latches of one lattice. Each clock applies one entry of the mask to every hit at once,
// by moving the whole image onto the switches that the entry names.
module contiguity_switches (
    input logic clk_i,
    input logic clear_i,
    input logic close_i,
    // Bit 7: horizontal. Bit 6: inward. Bits 5-4: rows. Bits 3-0: columns, in two's complement.
    input logic [7:0] entry_i,
    input logic [contiguity_pkg::Nodes-1:0] image_i,

    output logic [contiguity_pkg::Nodes-1:0] vertical_o,   // joins (r, c) to (r + 1, c)
    output logic [contiguity_pkg::Nodes-1:0] horizontal_o  // joins (r, c) to (r, c + 1)
);
  localparam int Columns = contiguity_pkg::Columns;
  localparam int Nodes = contiguity_pkg::Nodes;

  // How far each bit of the column offset turns the image.
  localparam logic [31:0] Turns = {8'(Columns - 8), 8'd4, 8'd2, 8'd1};

  logic [Nodes-1:0] named, unwrapped;

  always_comb begin
    named = '0;
    unwrapped = '0;
    if (close_i) begin
      named = image_i;
      for (int stage = 0; stage < 4; stage++) begin
        if (entry_i[stage]) begin
          unwrapped = {contiguity_pkg::Rows{{Columns{1'b1}} << Turns[8*stage+:8]}};
          named = (named << Turns[8*stage+:8]) & unwrapped
                | (named >> 8'(Columns) - Turns[8*stage+:8]) & ~unwrapped;
        end
      end
      if (entry_i[4]) named = entry_i[6] ? named >> Columns : named << Columns;
      if (entry_i[5]) named = entry_i[6] ? named >> 2 * Columns : named << 2 * Columns;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      vertical_o   <= '0;
      horizontal_o <= '0;
    end else if (close_i) begin
      if (entry_i[7]) horizontal_o <= horizontal_o | named;
      else vertical_o <= vertical_o | named;
    end
  end
endmodule
