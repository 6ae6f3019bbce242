configure_file("${source}/scripts/pnglibconf.h.prebuilt" "${generated}/pnglibconf.h" COPYONLY)
library(png PACKAGE libpng VERSION 1.6.39 SOURCES png*.c EXCLUDE "/pngtest\\.c$" INCLUDES . NEEDS z
    DEFINES PNG_ARM_NEON_OPT=0 HEADERS png.h pngconf.h "${generated}/pnglibconf.h")
licenses(LICENSE)
