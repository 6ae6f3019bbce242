if(TARGET manx::rigid)
    manx_add_tests(rigid LINK manx::rigid manx::physics PkgConfig::manx_ode)
endif()
