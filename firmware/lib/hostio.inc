-- The protocol of the channels to and from the host, and the values that go with hostio.lib.

PROTOCOL SP IS INT16::[]BYTE :

-- The first byte of a request.
VAL BYTE sp.open.tag IS 10 :
VAL BYTE sp.close.tag IS 11 :
VAL BYTE sp.read.tag IS 12 :
VAL BYTE sp.write.tag IS 13 :
VAL BYTE sp.gets.tag IS 14 :
VAL BYTE sp.puts.tag IS 15 :
VAL BYTE sp.flush.tag IS 16 :
VAL BYTE sp.seek.tag IS 17 :
VAL BYTE sp.tell.tag IS 18 :
VAL BYTE sp.eof.tag IS 19 :
VAL BYTE sp.ferror.tag IS 20 :
VAL BYTE sp.remove.tag IS 21 :
VAL BYTE sp.rename.tag IS 22 :
VAL BYTE sp.getkey.tag IS 30 :
VAL BYTE sp.pollkey.tag IS 31 :
VAL BYTE sp.getenv.tag IS 32 :
VAL BYTE sp.time.tag IS 33 :
VAL BYTE sp.system.tag IS 34 :
VAL BYTE sp.exit.tag IS 35 :
VAL BYTE sp.commandline.tag IS 40 :
VAL BYTE sp.core.tag IS 41 :
VAL BYTE sp.version.tag IS 42 :

-- Sizes in bytes. A packet's data is what follows its length.
VAL INT sp.max.packet.size IS 512 :
VAL INT sp.min.packet.size IS 8 :
VAL INT sp.max.packet.data.size IS sp.max.packet.size - 2 :
VAL INT sp.min.packet.data.size IS sp.min.packet.size - 2 :
VAL INT sp.max.openname.size IS sp.max.packet.data.size - 5 :
VAL INT sp.max.readbuffer.size IS sp.max.packet.data.size - 3 :
VAL INT sp.max.writebuffer.size IS sp.max.packet.data.size - 7 :
VAL INT sp.max.removename.size IS sp.max.packet.data.size - 3 :
VAL INT sp.max.renamename.size IS sp.max.packet.data.size - 5 :
VAL INT sp.max.getenvname.size IS sp.max.packet.data.size - 3 :
VAL INT sp.max.systemcommand.size IS sp.max.packet.data.size - 3 :
VAL INT sp.max.corerequest.size IS sp.max.packet.data.size - 3 :
VAL INT sp.max.buffer.size IS sp.max.writebuffer.size :

-- Results. Those from spr.operation.failed up are failures on the host.
VAL BYTE spr.ok IS 0 :
VAL BYTE spr.not.implemented IS 1 :
VAL BYTE spr.bad.name IS 2 :
VAL BYTE spr.bad.type IS 3 :
VAL BYTE spr.bad.mode IS 4 :
VAL BYTE spr.invalid.streamid IS 5 :
VAL BYTE spr.bad.stream.use IS 6 :
VAL BYTE spr.buffer.overflow IS 7 :
VAL BYTE spr.bad.packet.size IS 8 :
VAL BYTE spr.bad.origin IS 9 :
VAL BYTE spr.full.name.too.short IS 10 :
VAL BYTE spr.notok IS 127 :
VAL BYTE spr.operation.failed IS 128 :
VAL BYTE spr.failed.operation IS 129 :

-- The streams that are open at the start.
VAL INT32 spid.stdin IS 0 :
VAL INT32 spid.stdout IS 1 :
VAL INT32 spid.stderr IS 2 :

-- Types and modes for so.open.
VAL BYTE spt.binary IS 1 :
VAL BYTE spt.text IS 2 :
VAL BYTE spm.input IS 1 :
VAL BYTE spm.output IS 2 :
VAL BYTE spm.append IS 3 :
VAL BYTE spm.existing.update IS 4 :
VAL BYTE spm.new.update IS 5 :
VAL BYTE spm.append.update IS 6 :

-- Origins for so.seek.
VAL INT32 spo.start IS 1 :
VAL INT32 spo.current IS 2 :
VAL INT32 spo.end IS 3 :

-- Values for so.exit.
VAL INT32 sps.success IS 999999999 :
VAL INT32 sps.failure IS -999999999 :

-- Hosts, operating systems and boards, from so.version.
VAL BYTE sph.PC IS 1 :
VAL BYTE sph.NECPC IS 2 :
VAL BYTE sph.VAX IS 3 :
VAL BYTE sph.SUN3 IS 4 :
VAL BYTE sph.S370 IS 5 :
VAL BYTE sph.BOX.SUN4 IS 6 :
VAL BYTE sph.BOX.SUN386 IS 7 :
VAL BYTE sph.BOX.APOLLO IS 8 :
VAL BYTE spo.DOS IS 1 :
VAL BYTE spo.HELIOS IS 2 :
VAL BYTE spo.VMS IS 3 :
VAL BYTE spo.SUNOS IS 4 :
VAL BYTE spo.CMS IS 5 :
VAL BYTE spb.B004 IS 1 :
VAL BYTE spb.B008 IS 2 :
VAL BYTE spb.B010 IS 3 :
VAL BYTE spb.B011 IS 4 :
VAL BYTE spb.B014 IS 5 :
VAL BYTE spb.DRX11 IS 6 :
VAL BYTE spb.QT0 IS 7 :
VAL BYTE spb.B015 IS 8 :
VAL BYTE spb.IBMCAT IS 9 :
VAL BYTE spb.B016 IS 10 :
VAL BYTE spb.UDPLINK IS 11 :

-- Whether so.commandline includes the server's own words.
VAL BYTE sp.short.commandline IS 0 :
VAL BYTE sp.whole.commandline IS 1 :

-- The lengths of arrays.
VAL INT so.time.string.len IS 19 :
VAL INT so.date.len IS 6 :
VAL INT so.temp.filename.length IS 6 :
