target_sources(manx PRIVATE
    arena.c
    byte_reader.c
    error.c
    file.c
    json_writer.c
    log.c
    memory.c
    number.c
    path.c
    pool.c
    posix_windows.c
    random.c
    text.c
    text_file.c
    utf8.c
    version.c
)
