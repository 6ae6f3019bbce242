// Objects that the parts of a game find by name. Content readers find them too, through mx_content_service.
#ifndef MANX_GAME_SERVICES_H
#define MANX_GAME_SERVICES_H

#include <manx/game/game.h>

MX_BEGIN_DECLS

// Offers `service`, which the caller still owns, under a copy of `name`. False if it is NULL or the name is taken.
MX_API bool mx_game_add_service(MxGame *game, const char *name, void *service);

// The service with this name, or NULL. MX_AUDIO_DEVICE_SERVICE is the game's audio device unless another is added.
MX_API void *mx_game_service(MxGame *game, const char *name);

// Withdraws a service, if there is one with this name.
MX_API void mx_game_remove_service(MxGame *game, const char *name);

MX_END_DECLS

#endif
