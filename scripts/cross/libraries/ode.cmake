set(ODE_VERSION 0.16.2)
set(ODE_PRECISION dDOUBLE)
foreach(feature GETTIMEOFDAY INTTYPES_H ISNAN MALLOC_H STDINT_H SYS_TIME_H SYS_TYPES_H UNISTD_H)
    set(HAVE_${feature} ON)
endforeach()
if(WIN32)
    set(X86_64_SYSTEM ON)
    set(system _OU_TARGET_OS=_OU_TARGET_OS_WINDOWS)
    set(libs -lstdc++)
else()
    set(HAVE_ALLOCA_H ON)
    set(system _OU_TARGET_OS=_OU_TARGET_OS_GENUNIX __linux__)
endif()
configure_file("${source}/config.h.cmake.in" "${generated}/config.h")
foreach(header precision.h version.h)
    configure_file("${source}/include/ode/${header}.in" "${generated}/ode/${header}")
endforeach()
library(ode PACKAGE ode VERSION ${ODE_VERSION} SOURCES ode/src/*.cpp ode/src/joints/*.cpp OPCODE/*.cpp OPCODE/Ice/*.cpp ou/src/ou/*.cpp
    EXCLUDE "(gimpact[a-z_]*|libccd|_old|SweepAndPrune|BoxPruning|Stdafx)\\.cpp$" INCLUDES include ode/src ou/include OPCODE OPCODE/Ice
    DEFINES ODE_LIB dNODEBUG dOU_ENABLED _OU_NAMESPACE=odeou _OU_FEATURE_SET=_OU_FEATURE_SET_BASICS dTHREADING_INTF_DISABLED
        dTRIMESH_ENABLED dTRIMESH_OPCODE ${system}
    HEADERS include/ode/*.h "${generated}/ode/*.h" HEADER_FOLDER ode LIBS "${libs}")
target_compile_options(ode PRIVATE -std=gnu++14 -fno-exceptions -fno-rtti)
licenses(LICENSE-BSD.TXT OPCODE/COPYING ou/LICENSE-BSD.TXT)
