manx_add_tests(algebra geometry values motion portable conformance PROGRAMS xna-math)
target_sources(test-math-algebra PRIVATE scalar_path.c)
