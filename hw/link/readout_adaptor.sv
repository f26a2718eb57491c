// Buffers an event's hits, sends them to the master on an accept, and takes level 3's answers.
//
//   header   0-15 hits that follow, 16-25 contiguity slices, 31 the buffer overflowed
module readout_adaptor #(
    parameter int AddressBits = 12
) (
    input logic clk_i,
    input logic reset_i,

    input  logic link_i,
    output logic link_o,

    input logic        hit_valid_i,  // one hit a clock
    input logic [31:0] hit_i,
    input logic        clear_i,      // forget the event

    input  logic        accept_i,  // every hit is in: send them
    input  logic [ 9:0] slices_i,
    output logic        sent_o,    // the last word has been acknowledged; holds until clear_i
    output logic [15:0] stored_o,
    output logic [31:0] dropped_o,

    output logic       waiting_o,       // for the acknowledge of a byte that has left
    output logic       receiving_o,     // a packet is coming in
    output logic       answer_valid_o,  // for one clock
    output logic [7:0] answer_o,

    output logic idle_o  // without a hit or a clear, no register changes until an input does
);
  typedef enum logic [1:0] {
    Collect,
    Header,
    Hits,
    Sent
  } state_e;

  state_e state_q  /*verilator public_flat_rd*/;
  logic [31:0] buffer_q[2**AddressBits];
  logic [31:0] hit_q;
  logic [15:0] fetched_q;
  logic store, begin_sending, word_sent, link_idle;

  assign store = hit_valid_i && !stored_o[AddressBits];
  assign begin_sending = state_q == Collect && accept_i;
  assign sent_o = state_q == Sent;
  assign idle_o = link_idle && !begin_sending;

  word_link link (
      .clk_i,
      .reset_i,
      .link_i,
      .link_o,
      .send_i(state_q == Header || state_q == Hits),
      .word_i(state_q == Header ? {dropped_o != '0, 5'd0, slices_i, stored_o} : hit_q),
      .last_byte_i(2'd3),
      .sent_o(word_sent),
      .waiting_o,
      .receiving_o,
      .reply_valid_o(answer_valid_o),
      .reply_o(answer_o),
      .idle_o(link_idle)
  );

  always_ff @(posedge clk_i) begin
    if (store) buffer_q[stored_o[AddressBits-1:0]] <= hit_i;
    if (word_sent) hit_q <= buffer_q[fetched_q[AddressBits-1:0]];
  end

  always_ff @(posedge clk_i) begin
    if (reset_i || clear_i) begin
      state_q   <= Collect;
      stored_o  <= '0;
      dropped_o <= '0;
      fetched_q <= '0;
    end else begin
      if (store) stored_o <= stored_o + 16'd1;
      else if (hit_valid_i) dropped_o <= dropped_o + 32'd1;

      if (begin_sending) begin
        state_q <= Header;
      end else if (word_sent) begin
        state_q   <= fetched_q == stored_o ? Sent : Hits;
        fetched_q <= fetched_q + 16'd1;
      end
    end
  end
endmodule
