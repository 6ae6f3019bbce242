manx_add_kit(collision SOURCES
    bvh.c character.c check.c contact_set.c convex.c gjk.c mesh.c mesh_query.c model.c mover.c query.c ray_solid.c shape.c
    snapshot.c tree.c trigger.c world.c)
