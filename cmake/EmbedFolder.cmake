# cmake -DINPUT=folder -DFILES=list -DOUTPUT=file.inc -P EmbedFolder.cmake: writes each of FILES, which are relative to
# INPUT, as an array's element {"path", "bytes", size}.
set(table "")
foreach(file IN LISTS FILES)
    file(READ "${INPUT}/${file}" hex HEX)
    file(SIZE "${INPUT}/${file}" size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND table "{\"${file}\", \"${bytes}\", ${size}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${table}")
