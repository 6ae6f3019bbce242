manx_add_tests(snapshots LINK manx::ai manx::collision manx::physics)
target_sources(test-snapshots-snapshots PRIVATE property.c space.c)
