#!/usr/bin/env bash
# Times the INMOS ray tracer on three nodes beside three real T805s: see docs/accuracy.md.
# Fails if a scene's picture is wrong or its time is more than 5 % out.
set -euo pipefail

trigsim=$(realpath "${1:?usage: TRIGSIM_CORPUS=DIR ray_tracer.sh TRIGSIM}")
tracer=$(realpath "${TRIGSIM_CORPUS:?must name a checkout of pahihu/t4}/examples/transputer-raytracer")
real_seconds=([1]=162 175 48 34)

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

status=0
for scene in "${!real_seconds[@]}"; do
  seconds=$("$trigsim" boot "$tracer/bin/raytrace3.btl" --network "$tracer/bin/raytrace3.map" \
    --clock 25MHz --set network.node.0.clock=30MHz --memory-cycles 3 <<<"$scene" |
    awk '/DONE, took/ { print $3 }')
  cmp ray.ppm "$tracer/pic/ray$scene.ppm"
  awk -v scene="$scene" -v ours="$seconds" -v real="${real_seconds[scene]}" 'BEGIN {
    error = 100 * (ours / real - 1)
    printf "scene %d: %.2f s, real %d s, error %+.1f %%\n", scene, ours, real, error
    exit error < -5 || error > 5
  }' || status=1
done
exit $status
