# cmake -DINPUT=file -DOUTPUT=file.inc -P EmbedFile.cmake: writes INPUT's bytes and a closing 0 as C numbers.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
file(WRITE "${OUTPUT}" "${bytes}0\n")
