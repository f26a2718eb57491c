// Answers each byte from the link with the CRC-8 (x^8 + x^2 + x + 1) of all the bytes so far.
module crc_block (
    input  logic clk_i,  // four times the bit rate
    input  logic reset_i,
    input  logic link_i,
    output logic link_o
);
  logic [7:0] data, crc_d, crc_q;
  logic data_valid, take, answering_q, answered;

  // Until the last answer has gone, a byte stays unacknowledged and its sender waits.
  assign take = data_valid && !answering_q && !answered;

  link_adaptor adaptor (
      .clk_i,
      .reset_i,
      .link_i,
      .link_o,
      .q_data_o(data),
      .q_valid_o(data_valid),
      .q_ack_i(take),
      .i_data_i(crc_q),
      .i_valid_i(answering_q),
      .i_ack_o(answered),
      .receiving_o(),
      .waiting_o(),
      .idle_o()
  );

  always_comb begin
    crc_d = crc_q ^ data;
    for (int i = 0; i < 8; i++) crc_d = (crc_d << 1) ^ (crc_d[7] ? 8'h07 : 8'h00);
  end

  always_ff @(posedge clk_i) begin
    if (reset_i) begin
      crc_q <= '0;
      answering_q <= 1'b0;
    end else if (take) begin
      crc_q <= crc_d;
      answering_q <= 1'b1;
    end else if (answered) begin
      answering_q <= 1'b0;
    end
  end
endmodule
