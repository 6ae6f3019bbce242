manx_add_kit(physics SOURCES body.c contacts.c flight.c gravity.c grid.c impacts.c solver.c step.c world.c
    KITS collision)
