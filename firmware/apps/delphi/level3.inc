-- What the master and the workers of level 3 agree on. docs/level3.md describes the messages.
-- Lengths are in steps of 0.02 cm, and angles in steps of 1/16384 turn.

VAL INT workers IS 4 :
VAL INT pad.rows IS 16 :

-- The geometry is the rows' radii, and then the momentum in MeV/c that bends on 2^15 steps.
VAL INT geometry.rigidity IS pad.rows :
VAL INT geometry.words IS pad.rows + 1 :

-- An event is the read-out adaptor's header and then its hits, so a hit's index counts from 1.
VAL INT most.hits IS 4096 :
VAL INT event.words IS 1 + most.hits :
VAL INT header.count.mask IS #FFFF :
VAL INT header.stop IS -1 :
VAL INT no.hit IS 0 :

VAL INT hit.row.shift IS 28 :
VAL INT hit.phi.shift IS 14 :
VAL INT hit.field.mask IS #3FFF :
VAL INT z.offset IS 8192 :

VAL INT full.turn IS 16384 :
VAL INT half.turn IS full.turn / 2 :
VAL INT radian IS 2608 :

-- Worker w starts tracks from the hits with z/r between bounds w and w + 1, in these units.
VAL INT slope.unit IS 32 :
VAL INT bound.words IS workers + 1 :

-- A track is these fields and then the indices of its hits, innermost first.
VAL INT track.length IS 0 :
VAL INT track.pt IS 1 :     -- in MeV/c, with the sign of the charge
VAL INT track.phi IS 2 :
VAL INT track.theta IS 3 :
VAL INT track.fields IS 4 :

-- A worker's answer is one word, not 0 if its search was cut short, and then its tracks.
VAL INT most.tracks IS 128 :
VAL INT answer.words IS 1 + (most.tracks * (track.fields + pad.rows)) :
