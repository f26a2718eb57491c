// Carries each event's two trigger words to the controller, and its verdict byte back.
//
//   contiguity word, 3 bytes   0-9 slices, 10-21 phi sectors, 22 cut short, 23 end of run
//   neural word, 2 bytes       0-9 slices
module trigger_adaptor (
    input logic clk_i,
    input logic reset_i,

    input  logic link_i,
    output logic link_o,

    // Each result holds until sent_o. The next event can begin once both valids have fallen.
    input logic        contiguity_valid_i,
    input logic [ 9:0] contiguity_slices_i,
    input logic [11:0] contiguity_sectors_i,
    input logic        cut_short_i,
    input logic        neural_valid_i,
    input logic [ 9:0] neural_slices_i,
    input logic        end_of_run_i,          // sends one last contiguity word

    output logic       sent_o,           // both words have been acknowledged
    output logic       waiting_o,        // for the acknowledge of a byte that has left
    output logic       receiving_o,      // a packet is coming in
    output logic       verdict_valid_o,  // for one clock
    output logic [7:0] verdict_o,

    output logic idle_o  // no register changes until an input does, so the clock may stop
);
  typedef enum logic [1:0] {
    Contiguity,
    Neural,
    Sent
  } state_e;

  state_e state_q  /*verilator public_flat_rd*/;
  logic send, word_sent, released, link_idle;
  logic [31:0] word;

  always_comb begin
    if (state_q == Neural) begin
      send = neural_valid_i;
      word = 32'(neural_slices_i);
    end else begin
      send = state_q == Contiguity && (contiguity_valid_i || end_of_run_i);
      word = 32'({end_of_run_i, cut_short_i, contiguity_sectors_i, contiguity_slices_i});
    end
  end

  assign sent_o   = state_q == Sent;
  assign released = sent_o && !contiguity_valid_i && !neural_valid_i;
  assign idle_o   = link_idle && !released;

  word_link link (
      .clk_i,
      .reset_i,
      .link_i,
      .link_o,
      .send_i(send),
      .word_i(word),
      .last_byte_i(state_q == Neural ? 2'd1 : 2'd2),
      .sent_o(word_sent),
      .waiting_o,
      .receiving_o,
      .reply_valid_o(verdict_valid_o),
      .reply_o(verdict_o),
      .idle_o(link_idle)
  );

  always_ff @(posedge clk_i) begin
    if (reset_i || released) state_q <= Contiguity;
    else if (word_sent) state_q <= state_q == Contiguity ? Neural : Sent;
  end
endmodule
