// Where two texts from an MxJsonWriter part ways.
#ifndef MANX_SRC_GAME_JSON_DIFFERENCE_H
#define MANX_SRC_GAME_JSON_DIFFERENCE_H

#include <manx/core/api.h>

enum {
    MXI_JSON_DIFFERENCE_CAPACITY = 512
};

// False if they are the same. Otherwise `place` gets such as: "foes[2].health" was 3 and is now 4.
bool mxi_json_difference(const char *first, const char *second, char place[MXI_JSON_DIFFERENCE_CAPACITY]);

#endif
