-- Output for the test programs, whose entry has a channel called screen.

PROC say (VAL []BYTE text)
  SEQ
    SEQ i = 0 FOR SIZE text
      screen ! text[i]
    screen ! '*n'
:

PROC show64 (VAL []INT64 numbers)
  SEQ i = 0 FOR SIZE numbers
    [20]BYTE digits :
    INT count :
    INT64 rest :
    SEQ
      count, rest := 0, numbers[i]
      WHILE (rest <> 0) OR (count = 0)
        digits[count], count, rest :=
          "9876543210123456789"[(INT (rest \ 10)) + 9], count + 1, rest / 10
      IF
        numbers[i] < 0
          screen ! '-'
        TRUE
          SKIP
      SEQ j = 1 FOR count
        screen ! digits[count - j]
      screen ! " *n"[INT (i = ((SIZE numbers) - 1))]
:

PROC show (VAL []INT numbers)
  [32]INT64 wide :
  SEQ
    SEQ i = 0 FOR SIZE numbers
      wide[i] := INT64 numbers[i]
    show64 ([wide FOR SIZE numbers])
:

-- Keeps a value from being folded.
INT FUNCTION id (VAL INT n) IS n :
