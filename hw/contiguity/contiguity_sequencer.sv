// Holds the mask, and takes all slices through an event together: one clock for each entry of the
// mask, one for each step of the fill, and one to find that the fill is over.
module contiguity_sequencer (
    input logic clk_i,
    input logic reset_i,

    input logic        mask_write_i,  // appends an entry; a reset empties the mask
    input logic [ 7:0] mask_entry_i,
    input logic [11:0] step_budget_i,

    input logic clear_i,
    input logic start_i,
    input logic growing_i,

    output logic        close_o,
    output logic [ 7:0] entry_o,
    output logic        fill_o,
    output logic        step_o,
    output logic        done_o,
    output logic        cut_short_o,
    output logic [11:0] steps_o
);
  typedef enum logic [1:0] {
    Acquire,
    Close,
    Fill,
    Done
  } state_e;

  state_e state_q  /*verilator public_flat_rd*/;
  logic [7:0] mask_q[32];
  logic [4:0] last_q, index_q;

  assign close_o = state_q == Close;
  assign entry_o = mask_q[index_q];
  assign fill_o  = state_q == Fill;
  assign step_o  = growing_i && steps_o != step_budget_i;
  assign done_o  = state_q == Done;

  always_ff @(posedge clk_i) begin
    if (reset_i) begin
      last_q <= '1;
    end else if (mask_write_i) begin
      mask_q[5'(last_q+5'd1)] <= mask_entry_i;
      last_q <= last_q + 5'd1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (reset_i || clear_i) begin
      state_q <= Acquire;
      index_q <= '0;
      steps_o <= '0;
      cut_short_o <= 1'b0;
    end else begin
      case (state_q)
        Acquire: if (start_i) state_q <= Close;
        Close: begin
          if (index_q == last_q) state_q <= Fill;
          else index_q <= index_q + 5'd1;
        end
        Fill: begin
          if (step_o) begin
            steps_o <= steps_o + 12'd1;
          end else begin
            state_q <= Done;
            cut_short_o <= growing_i;
          end
        end
        default: ;
      endcase
    end
  end
endmodule
