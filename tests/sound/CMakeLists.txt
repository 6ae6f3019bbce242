manx_add_tests(formats LINK PkgConfig::manx_sndfile PROGRAMS manx-tool)
manx_add_tests(conformance)
manx_add_tests(programs PROGRAMS example-audio manx-tool)
