-- The rates of the timers at low and high priority.

VAL INT32 lo.ticks.per.second IS 15625 :
VAL INT32 hi.ticks.per.second IS 1000000 :
VAL INT lo.tick.in.micro.seconds IS 64 :
VAL INT hi.tick.in.micro.seconds IS 1 :
