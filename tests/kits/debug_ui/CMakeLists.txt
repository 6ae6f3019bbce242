manx_add_tests(debug_ui LINK manx::debug_ui PROGRAMS example-tuning example-islands)
