-- The words at which to PLACE the channels of the links and the event pin.

VAL INT link0.out IS 0 :
VAL INT link1.out IS 1 :
VAL INT link2.out IS 2 :
VAL INT link3.out IS 3 :
VAL INT link0.in IS 4 :
VAL INT link1.in IS 5 :
VAL INT link2.in IS 6 :
VAL INT link3.in IS 7 :
VAL INT event.in IS 8 :
