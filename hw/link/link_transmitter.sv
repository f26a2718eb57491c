// Puts packets on a link's outgoing wire. The clock runs at four times the bit rate.
module link_transmitter (
    input logic clk_i,
    input logic reset_i,

    // A request is taken on an edge with ready_o high. An acknowledge goes before data.
    input  logic       acknowledge_i,
    input  logic       data_valid_i,
    input  logic [7:0] data_i,
    output logic       ready_o,

    output logic link_o
);
  logic [10:0] packet_q;  // lowest bit first
  logic [ 5:0] clocks_left_q;

  assign ready_o = clocks_left_q == '0;
  assign link_o  = packet_q[0];

  // A packet starts after one idle bit: a C011 takes 0.8 to 2.5 bit times to begin.
  always_ff @(posedge clk_i) begin
    if (reset_i) begin
      packet_q <= '0;
      clocks_left_q <= '0;
    end else if (!ready_o) begin
      if (clocks_left_q[1:0] == 2'd1) packet_q <= packet_q >> 1;
      clocks_left_q <= clocks_left_q - 6'd1;
    end else if (acknowledge_i) begin
      packet_q <= 11'b01_0;
      clocks_left_q <= 6'(4 * 3);
    end else if (data_valid_i) begin
      packet_q <= {data_i, 3'b11_0};
      clocks_left_q <= 6'(4 * 12);
    end
  end
endmodule
