// Labels the clusters of a calorimeter (Denby 1988, section 10). Each cell above threshold holds a
// germ, and on every clock takes the largest germ among its own and its four neighbours'. A germ is
// the energy of the cell where it began, followed by that cell's number, so that equal peaks in two
// clusters still give different germs. A cell with no energy holds zero and passes nothing on.
module contagion_automaton #(
    parameter  int Rows       = 8,
    parameter  int Columns    = 8,
    parameter  int EnergyBits = 8,
    localparam int Cells      = Rows * Columns,
    localparam int CellBits   = $clog2(Cells),
    localparam int GermBits   = EnergyBits + CellBits,
    localparam int RowBits    = Columns * GermBits
) (
    input logic clk_i,
    input logic reset_i,

    // Each shift takes in one row, the first row first, and moves the next row of germs out.
    input  logic                          shift_i,
    input  logic [Columns*EnergyBits-1:0] energies_i,
    output logic [           RowBits-1:0] germs_o,

    input  logic spread_i,
    output logic settled_o  // the last clock was one of spreading, and changed nothing
);
  logic [Cells*GermBits-1:0] germs_q, germs_d;
  logic [RowBits-1:0] entering;
  logic [CellBits-1:0] first_cell_q;  // of the row that enters next

  assign germs_o = germs_q[RowBits-1:0];

  always_comb begin
    for (int column = 0; column < Columns; column++) begin
      entering[column*GermBits+:GermBits] = energies_i[column*EnergyBits+:EnergyBits] == '0 ? '0 :
          {energies_i[column*EnergyBits+:EnergyBits], first_cell_q + CellBits'(column)};
    end
  end

  function automatic logic [GermBits-1:0] larger(input logic [GermBits-1:0] one, other);
    larger = one > other ? one : other;
  endfunction

  // Where there is no neighbour, a cell looks at itself.
  always_comb begin
    germs_d = germs_q;
    for (int at = 0; at < Cells; at++) begin
      if (germs_q[at*GermBits+:GermBits] != '0) begin
        germs_d[at*GermBits+:GermBits] = larger(
          germs_q[at*GermBits+:GermBits],
          larger(
            larger(
              germs_q[(at%Columns == 0 ? at : at-1)*GermBits+:GermBits],
              germs_q[(at%Columns == Columns-1 ? at : at+1)*GermBits+:GermBits]
            ),
            larger(
              germs_q[(at < Columns ? at : at-Columns)*GermBits+:GermBits],
              germs_q[(at >= Cells-Columns ? at : at+Columns)*GermBits+:GermBits]
            )
          )
        );
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (shift_i) germs_q <= {entering, germs_q[Cells*GermBits-1:RowBits]};
    else if (spread_i) germs_q <= germs_d;

    settled_o <= !reset_i && !shift_i && spread_i && germs_d == germs_q;

    if (reset_i || (shift_i && first_cell_q == CellBits'(Cells - Columns))) first_cell_q <= '0;
    else if (shift_i) first_cell_q <= first_cell_q + CellBits'(Columns);
  end
endmodule
