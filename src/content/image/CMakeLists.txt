target_sources(manx PRIVATE
    bmp.c dds.c decode.c gif.c image.c jpeg.c pixel_layout.c png.c texture_asset.c tga.c xnb_texture.c)
manx_link_packages(manx libjpeg libpng)
