target_sources(manx PRIVATE csv.c language.c plural.c po.c substitute.c table.c table_asset.c)
