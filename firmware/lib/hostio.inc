-- The protocol of the channels to and from the host, and the values that go with hostio.lib.

PROTOCOL SP IS INT16::[]BYTE :

VAL INT sp.max.packet.size IS 512 :
VAL INT sp.min.packet.size IS 8 :
VAL INT sp.max.packet.data.size IS sp.max.packet.size - 2 :
VAL INT sp.min.packet.data.size IS sp.min.packet.size - 2 :

VAL INT32 spid.stdin IS 0(INT32) :
VAL INT32 spid.stdout IS 1(INT32) :
VAL INT32 spid.stderr IS 2(INT32) :

VAL BYTE spr.ok IS 0(BYTE) :

VAL INT32 sps.success IS 999999999(INT32) :
VAL INT32 sps.failure IS -999999999(INT32) :
