if(TARGET manx::rigid)
    manx_add_tests(rigid LINK manx::rigid PkgConfig::manx_ode)
endif()
