// The menus that set up a deathmatch, and the one that leaves it.
#include <stdio.h>
#include <string.h>

#include "../app.h"

enum {
    SPLIT_SCREEN = 1,
    HOST,
    TO_JOIN,
    ADDRESS,
    JOIN,
    BACK,
    LEAVE
};

static const char *const PLAYER_COUNTS[] = {"2", "3", "4"}, *const BOT_COUNTS[] = {"0", "1", "2", "3"};
static const char ADDRESS_CHARACTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-:";

int lobby_items(App *app, MxMenuItem items[MENU_MAX_ITEMS]) {
    Setup *setup = &app->setup;
    int count = 0;
    if (app->page == PAGE_DEATHMATCH) {
        items[count++] = (MxMenuItem){.label = "Play on this screen", .id = SPLIT_SCREEN};
        items[count++] = (MxMenuItem){MX_MENU_ITEM_TYPE_CHOICE, "Players", .choice = &setup->players, PLAYER_COUNTS,
                                      MX_COUNT_OF(PLAYER_COUNTS)};
        items[count++] =
            (MxMenuItem){MX_MENU_ITEM_TYPE_CHOICE, "Bots", .choice = &setup->bots, BOT_COUNTS, MX_COUNT_OF(BOT_COUNTS)};
        if (mx_net_has_udp()) items[count++] = (MxMenuItem){.label = "Host a match", .id = HOST};
        if (mx_net_has_udp()) items[count++] = (MxMenuItem){.label = "Join a match", .id = TO_JOIN};
        items[count++] = (MxMenuItem){.label = "Back", .id = LEAVE};
    } else if (app->page == PAGE_JOIN) {
        items[count++] = (MxMenuItem){MX_MENU_ITEM_TYPE_LABEL, .label = "Type the host's address"};
        items[count++] = (MxMenuItem){.label = setup->line, .id = ADDRESS};
        items[count++] = (MxMenuItem){.label = "Join", .id = JOIN};
        items[count++] = (MxMenuItem){.label = "Back", .id = BACK};
    } else if (app->page == PAGE_LOBBY) {
        items[count++] = (MxMenuItem){MX_MENU_ITEM_TYPE_LABEL, .label = setup->line};
        items[count++] = (MxMenuItem){.label = "Cancel", .id = LEAVE};
    } else {
        items[count++] = (MxMenuItem){.label = "Resume", .id = BACK};
        items[count++] = (MxMenuItem){.label = "Leave the match", .id = LEAVE};
    }
    return count;
}

// A match that the command line asked for ends the game, as a level that it names does.
static void give_up(App *app) {
    if (app->plan.kind) {
        mx_game_fail(app->game);
        return;
    }
    snprintf(app->setup.failure, sizeof app->setup.failure, "%s", mx_error());
    play_show_title(app);
    menu_show(app, PAGE_DEATHMATCH);
    app->notice = app->setup.failure;
}

static void start(App *app, MatchKind kind) {
    const Setup *setup = &app->setup;
    MatchPlan plan = {kind, setup->players + 2, .input_delay = USUAL_INPUT_DELAY};
    if (kind == MATCH_LOCAL) plan.bots = mx_min_int(setup->bots, plan.players - 1);
    if (kind == MATCH_JOIN) snprintf(plan.address, sizeof plan.address, "%s", setup->address);
    // Replaying a recording of these menus must not open this machine to others.
    if (kind == MATCH_HOST && (mx_game_is_scripted(app->game) || mx_game_is_headless(app->game)))
        snprintf(plan.address, sizeof plan.address, "127.0.0.1");
    if (!deathmatch_open(app, plan)) give_up(app);
}

void lobby_choose(App *app, int id) {
    if (!id) id = app->page == PAGE_JOIN || app->page == PAGE_MATCH_PAUSE ? BACK : LEAVE;
    switch (id) {
    case SPLIT_SCREEN: start(app, MATCH_LOCAL); break;
    case HOST: start(app, MATCH_HOST); break;
    case TO_JOIN: menu_show(app, PAGE_JOIN); break;
    case ADDRESS:
    case JOIN:
        if (app->setup.address[0]) start(app, MATCH_JOIN);
        break;
    case BACK: mx_screen_stack_pop(app->screens); break;
    default:
        app->notice = NULL;
        if (!deathmatch_finish(app)) mx_game_fail(app->game);
        play_show_title(app);
        break;
    }
}

// Whether the keys went to the address, and so are not for the menu.
static bool type_address(App *app) {
    Setup *setup = &app->setup;
    const char *typed = mx_game_text_input(app->game)->text;
    size_t length = strlen(setup->address);
    bool erases = mx_keyboard_was_key_typed(mx_game_keyboard(app->game), MX_KEY_BACK);
    if (erases && length) length--;
    for (const char *at = typed; *at && length + 1 < sizeof setup->address; at++) {
        if (strchr(ADDRESS_CHARACTERS, *at)) setup->address[length++] = *at;
    }
    setup->address[length] = '\0';
    snprintf(setup->line, sizeof setup->line, "%s_", setup->address);
    return erases || typed[0];
}

static void describe_lobby(App *app) {
    const MxNetworkSession *session = app->match.session;
    char *line = app->setup.line;
    int here = mx_network_session_player_count(session), wanted = mx_network_session_property(session, 0);
    if (mx_network_session_is_host(session)) {
        snprintf(line, sizeof app->setup.line, "Port %d: %d of %d here", mx_network_session_port(session), here,
                 wanted);
    } else if (mx_network_session_state(session) == MX_NETWORK_SESSION_STATE_LOBBY) {
        snprintf(line, sizeof app->setup.line, "Joined: %d of %d here", here, wanted);
    } else {
        snprintf(line, sizeof app->setup.line, "Looking for the host");
    }
}

bool lobby_update(App *app, float seconds) {
    if (app->page == PAGE_JOIN) return !type_address(app);
    if (app->page == PAGE_MATCH_PAUSE && app->match.session) deathmatch_step(app, &(Command){0}, seconds);
    if (app->page != PAGE_LOBBY) return true;
    if (!deathmatch_gather(app)) {
        give_up(app);
        return false;
    }
    describe_lobby(app);
    return !app->match.world;
}
