target_sources(manx PRIVATE
    archive.c archive_directory.c find.c folder_cache.c hash.c inflate.c layers.c name_index.c shared_file.c)
manx_link_packages(manx zlib)
