manx_add_program(manx-bench SOURCES sprites.c ../workload.c)
target_include_directories(manx-bench PRIVATE ..)
