target_sources(manx PRIVATE font_asset.c font_description.c installed_font.c pair_kerning.c typeface.c xnb_font.c)
manx_link_packages(manx freetype2)

# Without Fontconfig, a .spritefont must name a font file rather than an installed family.
pkg_check_modules(fontconfig QUIET fontconfig)
if(fontconfig_FOUND)
    manx_link_packages(manx fontconfig)
    set_source_files_properties(installed_font.c TARGET_DIRECTORY manx PROPERTIES COMPILE_DEFINITIONS MANX_HAVE_FONTCONFIG)
endif()
