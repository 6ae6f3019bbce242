# TrueType, OpenType and WOFF everywhere. Type 1 and the bitmap formats are left out of the web's download.
set(modules autofit truetype cff psaux psnames pshinter sfnt smooth raster)
set(classes "Module_Class, autofit_module" "Driver_ClassRec, tt_driver" "Driver_ClassRec, cff_driver"
    "Module_Class, psaux_module" "Module_Class, psnames_module" "Module_Class, pshinter_module" "Module_Class, sfnt_module"
    "Renderer_Class, ft_smooth_renderer" "Renderer_Class, ft_raster1_renderer")
set(unwanted FT_CONFIG_OPTION_USE_LZW FT_CONFIG_OPTION_MAC_FONTS FT_CONFIG_OPTION_GUESSING_EMBEDDED_RFORK FT_CONFIG_OPTION_SVG
    FT_CONFIG_OPTION_ENVIRONMENT_PROPERTIES)
set(files src/gzip/ftgzip.c)
if(EMSCRIPTEN)
    list(APPEND unwanted FT_CONFIG_OPTION_ADOBE_GLYPH_LIST)
else()
    list(APPEND modules type1 bdf pcf)
    list(APPEND files src/winfonts/winfnt.c)
    foreach(driver t1 bdf pcf winfnt)
        list(APPEND classes "Driver_ClassRec, ${driver}_driver")
    endforeach()
endif()
foreach(module IN LISTS modules)
    list(APPEND files src/${module}/${module}.c)
endforeach()
foreach(part base bbox bitmap debug glyph init mm stroke synth system)
    list(APPEND files src/base/ft${part}.c)
endforeach()

list(TRANSFORM classes REPLACE "(.+)" "FT_USE_MODULE(FT_\\1_class)")
list(JOIN classes "\n" classes)
write_header(modules.h "${classes}")
list(TRANSFORM unwanted PREPEND "#undef ")
list(JOIN unwanted "\n" unwanted)
write_header(options.h "#include <freetype/config/ftoption.h>\n${unwanted}")

library(freetype PACKAGE freetype2 VERSION 24.3.18 SOURCES ${files} INCLUDES include NEEDS z
    DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_MODULES_H=<modules.h> FT_CONFIG_OPTIONS_H=<options.h>
    HEADERS include/ft2build.h)
install(DIRECTORY "${source}/include/freetype" DESTINATION include PATTERN internal EXCLUDE)
licenses(LICENSE.TXT docs/FTL.TXT debian/copyright) # the last has the notices of the parts by other authors
