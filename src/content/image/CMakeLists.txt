target_sources(manx PRIVATE
    bmp.c dds.c decode.c gif.c ico.c image.c jpeg.c pixel_layout.c png.c stretch.c texture_asset.c tga.c webp.c
    xnb_texture.c)
manx_link_packages(manx libjpeg libpng)

# Without libwebp, a WebP image is refused.
pkg_check_modules(webp QUIET libwebp)
if(webp_FOUND)
    manx_link_packages(manx libwebp)
    set_source_files_properties(webp.c TARGET_DIRECTORY manx PROPERTIES COMPILE_DEFINITIONS MANX_HAVE_WEBP)
endif()

# Editing.
target_sources(manx PRIVATE canvas.c cube.c draw.c files.c fill.c filter.c geometry.c recolor.c)
