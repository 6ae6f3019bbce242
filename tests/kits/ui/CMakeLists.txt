manx_add_tests(menu options_screen screens touch_controls LINK manx::ui PROGRAMS example-menus)
