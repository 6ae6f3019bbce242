#include <manx/game/services.h>

#include "game/game.h"

#include <manx/content/sound_asset.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

static MxiService *find(const MxGame *game, const char *name) {
    for (int i = 0; i < game->service_count; i++)
        if (strcmp(game->services[i].name, name) == 0) return &game->services[i];
    return NULL;
}

bool mx_game_add_service(MxGame *game, const char *name, void *service) {
    if (!MX_NOT_NULL(game) || !MX_NOT_NULL(name)) return false;
    if (!service) return mx_error_misuse("a service cannot be NULL");
    if (find(game, name)) return mx_error_misuse("there is already a service named \"%s\"", name);
    if (!MX_ARRAY_RESERVE(game->services, game->service_capacity, game->service_count + 1)) return false;
    char *copy = mx_string_copy(name);
    if (copy) game->services[game->service_count++] = (MxiService){copy, service};
    return copy != NULL;
}

void *mx_game_service(MxGame *game, const char *name) {
    if (!MX_NOT_NULL(game) || !MX_NOT_NULL(name)) return NULL;
    const MxiService *service = find(game, name);
    if (service) return service->object;
    return strcmp(name, MX_AUDIO_DEVICE_SERVICE) == 0 ? mx_game_audio(game) : NULL;
}

void mx_game_remove_service(MxGame *game, const char *name) {
    if (!MX_NOT_NULL(game) || !MX_NOT_NULL(name)) return;
    MxiService *service = find(game, name);
    if (!service) return;
    mx_free(service->name);
    *service = game->services[--game->service_count];
}

void mxi_game_free_services(MxGame *game) {
    for (int i = 0; i < game->service_count; i++) mx_free(game->services[i].name);
    mx_free(game->services);
}
