target_sources(manx PRIVATE collections.c container.c lzx.c reader.c type_name.c type_table.c values.c xnb.c xnb_asset.c)
manx_link_packages(manx liblz4)
