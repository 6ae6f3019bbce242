manx_add_tests(snapshots LINK manx::ai manx::collision manx::particles manx::physics manx::retro manx::rpg manx::ui)
target_sources(test-snapshots-snapshots PRIVATE flat.c interface.c property.c retro.c space.c)
