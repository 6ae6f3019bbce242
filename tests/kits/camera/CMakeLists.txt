manx_add_tests(cameras LINK manx::camera)
