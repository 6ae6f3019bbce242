# Only the codecs. They need nothing of C++'s library.
library(meshoptimizer PACKAGE meshoptimizer VERSION 0.18 SOURCES src/indexcodec.cpp src/vertexcodec.cpp src/vertexfilter.cpp
    HEADERS src/meshoptimizer.h)
target_compile_options(meshoptimizer PRIVATE -fno-exceptions -fno-rtti)
licenses(LICENSE.md)
