manx_add_tests(algebra geometry values conformance PROGRAMS xna-math)
target_sources(test-math-algebra PRIVATE scalar_path.c)
