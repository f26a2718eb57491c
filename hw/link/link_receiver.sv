// Decodes the packets on a link's incoming wire. The clock runs at four times the bit rate.
module link_receiver (
    input logic clk_i,
    input logic reset_i,
    input logic link_i,

    output logic       data_valid_o,   // for one clock, in the middle of the stop bit
    output logic [7:0] data_o,         // holds until the next data packet
    output logic       acknowledge_o,  // for one clock
    output logic       busy_o,         // a packet is coming in
    output logic       idle_o
);
  localparam logic [3:0] KindBit = 4'd1;
  localparam logic [3:0] StopBit = 4'd10;

  logic wire_q;
  logic [3:0] bit_q;
  logic [1:0] phase_q;
  logic sample;

  // The start bit is first seen up to a quarter of a bit late, so this falls just past mid-bit.
  assign sample = busy_o && phase_q == 2'd2;
  assign data_valid_o = sample && bit_q == StopBit;
  assign acknowledge_o = sample && bit_q == KindBit && !wire_q;
  assign idle_o = !busy_o && !wire_q && !link_i;

  always_ff @(posedge clk_i) begin
    wire_q <= link_i;
    if (reset_i) begin
      busy_o <= 1'b0;
    end else if (!busy_o) begin
      busy_o <= wire_q;
      {bit_q, phase_q} <= 6'd1;
    end else begin
      {bit_q, phase_q} <= {bit_q, phase_q} + 6'd1;
      if (data_valid_o || acknowledge_o) busy_o <= 1'b0;
      else if (sample && bit_q > KindBit) data_o <= {wire_q, data_o[7:1]};
    end
  end
endmodule
