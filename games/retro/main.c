// manx-retro: a game of three levels, and a way to walk through any Doom WAD.
#include "app.h"

int main(int argc, char **argv) {
    static App app;
    MxGameDesc desc = app_describe(&app);
    return mx_game_run(&desc, argc, argv);
}
