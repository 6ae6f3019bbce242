manx_add_tests(menu screens touch_controls LINK manx::ui PROGRAMS example-menus)
