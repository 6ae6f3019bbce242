manx_add_program(manx-bench SOURCES sprites.c ../workload.c)
target_include_directories(manx-bench PRIVATE ..)
set_target_properties(manx-bench PROPERTIES C_EXTENSIONS ON) # for EM_ASM
target_link_options(manx-bench PRIVATE -sINITIAL_MEMORY=32MB) # for its static arrays
