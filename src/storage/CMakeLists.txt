target_sources(manx PRIVATE
    names.c
    save_data.c
    save_file.c
    save_json.c
    snapshot.c
    storage_container.c
    storage_device.c
    tree.c
)
manx_link_packages(manx jansson zlib)
