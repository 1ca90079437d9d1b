// The baseline of the rigging figures: Blender's automatic weights, as the scorer's peers/blender-heat times them.
#pragma once

// The seconds that Blender takes to bind a file of the real data's characters/, such as "makehuman-male.glb", to its
// own skeleton. Blender runs once for each file, and later calls give the same answer. Returns 0, after saying what is
// skipped, without the data or Blender.
double bench_blender_seconds(const char *character);
