# Each folder here adds its own sources. gpu.h is the seam between gl/ and the rest.
