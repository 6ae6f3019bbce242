// Ringfall's rows of the options screen.
#include "app.h"

static const float DEFAULT_FIELD_OF_VIEW = 65, MIN_FIELD_OF_VIEW = 50, MAX_FIELD_OF_VIEW = 100;

static const char *const GRAPHICS[] = {"Automatic", "Fast", "Good", "Best"};
static const MxSceneQuality QUALITIES[MX_COUNT_OF(GRAPHICS)] = {MX_SCENE_QUALITY_AUTOMATIC, MX_SCENE_QUALITY_MINIMAL,
                                                                MX_SCENE_QUALITY_MEDIUM, MX_SCENE_QUALITY_HIGH};

static const MxOptionsBinding BINDINGS[] = {
    {"Forward", "forward"},
    {"Back", "back"},
    {"Left", "left"},
    {"Right", "right"},
    {"Fire", "fire"},
    {"Jump", "jump"},
    {"Sprint", "sprint"},
    {"Next weapon", "next_weapon"},
    {"Previous weapon", "previous_weapon"},
    {"Pulse rifle", "rifle"},
    {"Scattergun", "scattergun"},
    {"Plasma launcher", "launcher"},
};

// Version 1 has a switch for multisampling, which is part of the best graphics.
static bool migrate(MxSaveData *data, int version, void *user) {
    bool is_smooth = mx_save_data_bool(data, "antialiasing", false);
    mx_save_data_remove(data, "antialiasing");
    return mx_save_data_set_int(data, "graphics", is_smooth ? MX_COUNT_OF(GRAPHICS) - 1 : 0);
}

bool options_create(App *app) {
    static const MxSaveFormat FORMAT = {.version = 2, .is_editable = true, .migrate = migrate};
    app->field_of_view = DEFAULT_FIELD_OF_VIEW;
    const MxOptionsItem items[] = {
        {"field_of_view",
         {MX_MENU_ITEM_TYPE_SLIDER, "Field of view", .value = &app->field_of_view, MIN_FIELD_OF_VIEW, MAX_FIELD_OF_VIEW,
          .step = 5}},
        {"graphics", {MX_MENU_ITEM_TYPE_CHOICE, "Graphics", .choice = &app->graphics, GRAPHICS, MX_COUNT_OF(GRAPHICS)}},
    };
    MxOptionsScreenDesc desc = {
        .container = app->storage,
        .format = &FORMAT,
        .has_look = true,
        .items = items,
        .item_count = MX_COUNT_OF(items),
        .actions = app->actions,
        .bindings = BINDINGS,
        .binding_count = MX_COUNT_OF(BINDINGS),
    };
    app->options = mx_options_screen_create(app->game, &desc);
    return app->options != NULL;
}

MxSceneQuality options_quality(const App *app) {
    return QUALITIES[app->graphics];
}
