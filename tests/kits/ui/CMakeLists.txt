manx_add_tests(menu screens LINK manx::ui PROGRAMS example-menus)
