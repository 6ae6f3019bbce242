target_sources(manx PRIVATE
    arena.c
    byte_reader.c
    convert_case.c
    encoding.c
    error.c
    escape.c
    file.c
    json_writer.c
    letter_case.c
    line_reader.c
    log.c
    memory.c
    number.c
    path.c
    pool.c
    posix_windows.c
    random.c
    snapshot.c
    sort.c
    text.c
    text_file.c
    utf8.c
    version.c
)

# Elsewhere iconv is in the C library, or the platform has its own call.
target_link_libraries(manx PRIVATE $<$<PLATFORM_ID:Darwin>:iconv>)
