#include <manx/input.h>
#include <manx/particles.h>
#include <manx/rpg.h>
#include <manx/scene/sky.h>
#include <manx/storage.h>

#include "game/script.h"
#include "parsers.h"
#include "storage/save_json.h"

#define SPOKEN_LINES 12
#define INVENTORY_SLOTS 24
#define RUN_EMITTERS 3

static void talk(const MxDialogue *dialogue, MxRpgState *state) {
    MxConversation conversation = {0};
    mx_conversation_start(&conversation, dialogue, "start", state);
    for (int i = 0; i < SPOKEN_LINES && mx_conversation_line(&conversation); i++) {
        mx_conversation_update(&conversation, 0.1f);
        mx_conversation_update(&conversation, 1000);
        int choices = mx_conversation_line(&conversation)->choice_count;
        if (choices > 0) {
            mx_conversation_choose(&conversation, i % choices);
        } else {
            mx_conversation_advance(&conversation);
        }
    }
}

bool parse_dialogue(MxBytes bytes) {
    MxDialogue *dialogue = mx_dialogue_decode(bytes, "input", fixtures.rpg_data);
    MxRpgState *state = dialogue ? mx_rpg_state_create(fixtures.rpg_data, INVENTORY_SLOTS) : NULL;
    bool parsed = state != NULL;
    if (parsed) talk(dialogue, state);
    mx_rpg_state_destroy(state);
    mx_dialogue_destroy(dialogue);
    return parsed;
}

bool parse_rpg_data(MxBytes bytes) {
    MxRpgData *data = mx_rpg_data_decode(&(MxRpgFile){"input", bytes}, 1);
    bool parsed = data != NULL;
    mx_rpg_data_destroy(data);
    return parsed;
}

bool parse_hdr(MxBytes bytes) {
    MxImage image;
    bool parsed = mx_sky_decode_hdr(bytes, "input", &image);
    mx_image_free(&image);
    return parsed;
}

bool parse_particles(MxBytes bytes) {
    MxParticleEffect *effect = mx_particle_effect_decode(bytes, "input");
    MxParticleSystem *system = effect ? mx_particle_system_create(effect, 0) : NULL;
    bool parsed = system != NULL;
    for (int i = 0; parsed && i < mx_particle_effect_emitter_count(effect) && i < RUN_EMITTERS; i++) {
        const char *name = mx_particle_effect_emitter_name(effect, i);
        MxParticle some[16];
        parsed = mx_particle_system_burst(system, name, (MxParticleSource){0});
        mx_particle_system_update(system, 0.1f);
        parsed = parsed && mx_particle_system_emit(system, name, (MxParticleSource){.velocity = {1, 2, 3}});
        mx_particle_system_get_particles(system, name, some, MX_COUNT_OF(some));
    }
    mx_particle_system_destroy(system);
    mx_particle_effect_destroy(effect);
    return parsed;
}

// Loads a save, restores an RPG's state if it has one, and saves it again. Having no checksum lets mutations in.
bool parse_save(MxBytes bytes) {
    const MxSaveFormat format = {.version = 2, .is_editable = true};
    MxSaveData *root;
    int version;
    if (mxi_save_decode(bytes, &format, "input", &root, &version) != MX_SAVE_STATUS_OK) return false;
    MxRpgState *state = mx_rpg_state_create(fixtures.rpg_data, INVENTORY_SLOTS);
    bool is_rpg = mx_save_data_get(root, "rpg") != NULL;
    MxBytes again = {0};
    bool parsed =
        state && (!is_rpg || mx_rpg_state_read(state, root)) && mxi_save_encode(root, &format, "input", &again);
    mx_bytes_free(&again);
    mx_rpg_state_destroy(state);
    mx_save_data_destroy(root);
    return parsed;
}

bool parse_script(MxBytes bytes) {
    char *text = mx_text_decode(bytes, "input");
    MxiScript script = {0};
    bool parsed = text && mxi_script_parse(&script, mx_text(text), "input");
    mxi_script_free(&script);
    mx_free(text);
    return parsed;
}

bool parse_bindings(MxBytes bytes) {
    static const MxInputState nothing_pressed;
    static const MxActionDesc actions[] = {{"jump", "Space, Pad A"}, {"fire", "Mouse Left"}};
    char *text = mx_text_decode(bytes, "input");
    MxActionMap *map =
        text ? mx_action_map_create(&nothing_pressed, &(MxActionMapDesc){actions, .action_count = 2}) : NULL;
    char *again = map && mx_action_map_load(map, text, "input") ? mx_action_map_save(map) : NULL;
    bool parsed = again != NULL;
    mx_free(again);
    mx_action_map_destroy(map);
    mx_free(text);
    return parsed;
}
