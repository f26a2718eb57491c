-- The routines on reals serve both formats, which they tell apart by the width of the exponent. A
-- real is a high and a low word, and the low word of a REAL32 is zero.
VAL INT single IS 8 :
VAL INT double IS 11 :

VAL INT sign.bit IS MOSTNEG INT :

-- As IEEE32OP numbers them.
VAL INT to.zero IS 0 :
VAL INT to.nearest IS 1 :
VAL INT upwards IS 2 :
VAL INT downwards IS 3 :
