// A link adaptor in the manner of the IMS C011's mode 1: a link on one side, and on the other two
// byte-wide ports with four-phase handshakes. As on the C011, a byte is acknowledged only once it
// has been taken. The ports are synchronous to the clock, which runs at four times the bit rate.
module link_adaptor (
    input logic clk_i,
    input logic reset_i,

    input  logic link_i,
    output logic link_o,

    // To the link. i_ack_o rises once the byte has been sent and acknowledged.
    input  logic [7:0] i_data_i,
    input  logic       i_valid_i,
    output logic       i_ack_o,

    // From the link. q_ack_i releases the acknowledge.
    output logic [7:0] q_data_o,
    output logic       q_valid_o,
    input  logic       q_ack_i,

    output logic receiving_o,  // a packet is coming in
    output logic waiting_o,    // a byte has left, and both wires are quiet until its acknowledge
    output logic idle_o  // no register changes until an input does, so the clock may stop
);
  logic received, acknowledge_received, receiver_idle, transmitter_ready;
  logic sent_q, acknowledged_q;
  logic send_data, send_acknowledge;

  assign send_acknowledge = q_valid_o && q_ack_i;
  assign send_data = i_valid_i && !sent_q;
  assign waiting_o = sent_q && !acknowledged_q && transmitter_ready && !receiving_o;
  assign idle_o = receiver_idle && transmitter_ready && !send_acknowledge && !send_data &&
                  i_ack_o == (acknowledged_q && i_valid_i) && sent_q == i_valid_i;

  link_receiver receiver (
      .clk_i,
      .reset_i,
      .link_i,
      .data_valid_o(received),
      .data_o(q_data_o),
      .acknowledge_o(acknowledge_received),
      .busy_o(receiving_o),
      .idle_o(receiver_idle)
  );

  link_transmitter transmitter (
      .clk_i,
      .reset_i,
      .acknowledge_i(send_acknowledge),
      .data_valid_i(send_data),
      .data_i(i_data_i),
      .ready_o(transmitter_ready),
      .link_o
  );

  always_ff @(posedge clk_i) begin
    if (reset_i) q_valid_o <= 1'b0;
    else if (received) q_valid_o <= 1'b1;
    else if (send_acknowledge && transmitter_ready) q_valid_o <= 1'b0;

    if (reset_i || !i_valid_i) begin
      sent_q <= 1'b0;
      acknowledged_q <= 1'b0;
      i_ack_o <= 1'b0;
    end else begin
      if (transmitter_ready && !send_acknowledge) sent_q <= 1'b1;
      if (acknowledge_received) acknowledged_q <= 1'b1;
      // A T800 acknowledges while the byte is still leaving.
      if (acknowledged_q && transmitter_ready) i_ack_o <= 1'b1;
    end
  end
endmodule
