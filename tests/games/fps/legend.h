// The top of a small level for a test, to be followed by its rows.
#ifndef TESTS_GAMES_FPS_LEGEND_H
#define TESTS_GAMES_FPS_LEGEND_H

#define LEGEND                                                                                               \
    "area . ground deck wall dock_wall roof roof\n"                                                          \
    "area / like . rise 1 uphill east\n"                                                                     \
    "area ^ like . floor 1\n"                                                                                \
    "area ~ like . hurt 20\n"                                                                                \
    "area o like . roof none\n"                                                                              \
    "area % like o floor 0.5 ceiling 0.5\n"                                                                  \
    "thing @ start facing east\nthing X exit\nthing b barrel\nthing D door none\nthing R door red\n"         \
    "thing s enemy skitter facing west\nthing d enemy drone facing west\nthing W enemy warden facing west\n" \
    "thing r pickup red_key\nthing + pickup health\nthing S pickup scattergun\nthing c pickup cells\n"       \
    "map\n"

enum {
    FIRST_ROW_LINE = 20
};

#endif
