// A link adaptor that sends words of up to four bytes, lowest byte first, and takes every byte
// that comes back.
module word_link (
    input logic clk_i,
    input logic reset_i,

    input  logic link_i,
    output logic link_o,

    // Hold the word until sent_o, which is high for one clock after its last acknowledge.
    input  logic        send_i,
    input  logic [31:0] word_i,
    input  logic [ 1:0] last_byte_i,
    output logic        sent_o,
    output logic        waiting_o,

    output logic       receiving_o,
    output logic       reply_valid_o,  // for one clock
    output logic [7:0] reply_o,

    output logic idle_o
);
  logic [1:0] byte_q;
  logic [7:0] i_data  /*verilator public_flat_rd*/;
  logic i_valid_q  /*verilator public_flat_rd*/;
  logic i_ack  /*verilator public_flat_rd*/;
  logic q_valid, q_ack_q, offer, byte_sent, adaptor_idle;

  assign i_data = word_i[8*byte_q+:8];
  assign offer = send_i && !i_valid_q && !i_ack;
  assign byte_sent = i_valid_q && i_ack;
  assign sent_o = byte_sent && byte_q == last_byte_i;
  assign reply_valid_o = q_valid && !q_ack_q;
  assign idle_o = adaptor_idle && !offer && !byte_sent && q_ack_q == q_valid;

  link_adaptor adaptor (
      .clk_i,
      .reset_i,
      .link_i,
      .link_o,
      .i_data_i(i_data),
      .i_valid_i(i_valid_q),
      .i_ack_o(i_ack),
      .q_data_o(reply_o),
      .q_valid_o(q_valid),
      .q_ack_i(q_ack_q),
      .receiving_o,
      .waiting_o,
      .idle_o(adaptor_idle)
  );

  always_ff @(posedge clk_i) begin
    q_ack_q <= q_valid && !reset_i;
    if (reset_i) begin
      byte_q <= '0;
      i_valid_q <= 1'b0;
    end else if (offer) begin
      i_valid_q <= 1'b1;
    end else if (byte_sent) begin
      byte_q <= sent_o ? '0 : byte_q + 2'd1;
      i_valid_q <= 1'b0;
    end
  end
endmodule
