target_sources(manx PRIVATE
    bitmap_font.c bmfont.c bmfont_file.c bordered_font.c font_asset.c font_description.c font_folders.c font_name.c
    installed_font.c pair_kerning.c typeface.c xnb_font.c)
manx_link_packages(manx freetype2)

# Fontconfig knows the system's own substitutes for a family. Without it, the font folders are searched.
option(MANX_FONTCONFIG "Use Fontconfig, where it is installed, to find the families in .spritefont files" ON)
pkg_check_modules(fontconfig QUIET fontconfig)
if(MANX_FONTCONFIG AND fontconfig_FOUND)
    manx_link_packages(manx fontconfig)
    set_source_files_properties(installed_font.c TARGET_DIRECTORY manx PROPERTIES COMPILE_DEFINITIONS MANX_HAVE_FONTCONFIG)
endif()
