manx_add_kit(camera SOURCES
    arc_ball_camera.c
    camera_2d.c
    camera_view.c
    first_person_camera.c
    follow_camera.c
    motion.c
    orbit_camera.c
)
