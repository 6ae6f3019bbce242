#include <manx/audio/media_player.h>
#include <manx/content/content_manager.h>
#include <manx/core.h>
#include <manx/math/portable.h>
#include <manx/sound/soundboard.h>

#include <string.h>

static const float STEREO_WIDTH = 0.7f; // the pan of a distant sound that is straight to one side
static const float NEAR_SHARE = 0.025f; // of the range: a sound within this comes from all round

typedef struct Request {
    float loudness; // as the listener hears it; 0 if nothing has been asked for
    float volume, pan;
    bool is_3d;
    MxAudioListener listener;
    MxVec3 position;
} Request;

// Sounds and songs are kept by name, because asking the content manager allocates.
typedef struct Entry {
    const char *name;
    MxSoundEffect effect;
    MxSong song;
    Request request;
} Entry;

struct MxSoundboard {
    MxContentManager *content;
    MxAudioDevice *audio;
    MxSoundboardDesc desc;
    MxAudioListener listener;
    MxRandom random;
    MxArena names;
    Entry *entries;
    int count, capacity;
};

MxSoundboard *mx_soundboard_create(MxContentManager *content, const MxSoundboardDesc *desc) {
    static const MxSoundboardDesc defaults;
    if (!MX_NOT_NULL(content)) return NULL;
    if (!desc) desc = &defaults;
    if (!(desc->pitch_spread >= 0 && desc->pitch_spread <= 1 && desc->range >= 0 && isfinite(desc->range))) {
        mx_error_misuse("a soundboard's pitch spread must be from 0 to 1, and its range finite and not negative");
        return NULL;
    }
    MxAudioDevice *audio = mx_content_service(content, MX_AUDIO_DEVICE_SERVICE);
    MxSoundboard *board = audio ? mx_alloc(1, sizeof *board) : NULL;
    if (!board) return NULL;
    *board = (MxSoundboard){.content = content, .audio = audio, .desc = *desc, .random = mx_random(desc->seed)};
    board->desc.folder = mx_arena_copy_text(&board->names, mx_text(desc->folder));
    if (board->desc.folder) return board;
    mx_soundboard_destroy(board);
    return NULL;
}

void mx_soundboard_destroy(MxSoundboard *board) {
    if (!board) return;
    mx_arena_free(&board->names);
    mx_free(board->entries);
    mx_free(board);
}

static Entry *find_entry(MxSoundboard *board, const char *name) {
    for (int i = 0; i < board->count; i++)
        if (strcmp(board->entries[i].name, name) == 0) return &board->entries[i];
    if (!MX_ARRAY_RESERVE(board->entries, board->capacity, board->count + 1)) return NULL;
    Entry *entry = &board->entries[board->count];
    entry->name = mx_arena_copy_text(&board->names, mx_text(name));
    if (!entry->name) return NULL;
    board->count++;
    return entry;
}

static uint64_t load(const MxSoundboard *board, const MxAssetType *type, const char *name) {
    char *path = mx_path_join(board->desc.folder, name);
    uint64_t id = path ? mx_content_load(board->content, type, path, NULL).id : 0;
    mx_free(path);
    return id;
}

// An effect that the manager has unloaded since the last call is loaded again.
static Entry *find_sound(MxSoundboard *board, const char *name) {
    Entry *entry = find_entry(board, name);
    if (entry && !mx_sound_effect_is_valid(entry->effect)) entry->effect.id = load(board, &MX_ASSET_SOUND_EFFECT, name);
    return entry && entry->effect.id ? entry : NULL;
}

MxSoundEffect mx_soundboard_load(MxSoundboard *board, const char *name) {
    const Entry *entry = MX_NOT_NULL(board) && MX_NOT_NULL(name) ? find_sound(board, name) : NULL;
    return entry ? entry->effect : (MxSoundEffect){0};
}

bool mx_soundboard_set_sound(MxSoundboard *board, const char *name, MxSoundEffect effect) {
    if (!MX_NOT_NULL(board) || !MX_NOT_NULL(name)) return false;
    if (!mx_sound_effect_is_valid(effect)) return mx_error_misuse("the sound effect for \"%s\" is not valid", name);
    Entry *entry = find_entry(board, name);
    if (entry) entry->effect = effect;
    return entry != NULL;
}

static bool ask(MxSoundboard *board, const char *name, Request request) {
    Entry *entry = find_sound(board, name);
    if (entry && request.loudness > entry->request.loudness) entry->request = request;
    return entry != NULL;
}

bool mx_soundboard_play(MxSoundboard *board, const char *name, float volume) {
    return MX_NOT_NULL(board) && MX_NOT_NULL(name) && ask(board, name, (Request){.loudness = volume, .volume = volume});
}

static Request fade_over_range(const MxSoundboard *board, MxVec3 offset, float volume) {
    MxVec3 forward = mx_vec3_normalize_or(board->listener.forward, mx_vec3(0, 0, -1));
    MxVec3 up = mx_vec3_normalize_or(board->listener.up, mx_vec3(0, 1, 0));
    MxVec3 right = mx_vec3_normalize_or(mx_vec3_cross(forward, up), mx_vec3(1, 0, 0));
    float distance = mx_vec3_length(offset), nearness = mx_math_fmax(1 - distance / board->desc.range, 0);
    volume *= nearness * nearness;
    float pan = mx_vec3_dot(offset, right) / (distance + board->desc.range * NEAR_SHARE) * STEREO_WIDTH;
    return (Request){.loudness = volume, .volume = volume, .pan = pan};
}

bool mx_soundboard_play_at(MxSoundboard *board, const char *name, MxVec3 position, float volume) {
    if (!MX_NOT_NULL(board) || !MX_NOT_NULL(name)) return false;
    MxVec3 offset = mx_vec3_subtract(position, board->listener.position);
    if (board->desc.range > 0) return ask(board, name, fade_over_range(board, offset, volume));
    float scale = mx_sound_effect_distance_scale(board->audio);
    Request request = {.volume = volume, .is_3d = true, .listener = board->listener, .position = position};
    request.loudness = volume * scale / mx_math_fmax(mx_vec3_length(offset), scale);
    return ask(board, name, request);
}

void mx_soundboard_set_listener(MxSoundboard *board, MxAudioListener listener) {
    if (MX_NOT_NULL(board)) board->listener = listener;
}

bool mx_soundboard_play_music(MxSoundboard *board, const char *name, float fade_seconds) {
    if (!MX_NOT_NULL(board) || !MX_NOT_NULL(name)) return false;
    MxMediaPlayer *player = mx_audio_device_media_player(board->audio);
    bool is_stopped = mx_media_player_state(player) == MX_MEDIA_STATE_STOPPED;
    if (!*name) {
        if (!is_stopped) mx_media_player_fade_out(player, fade_seconds);
        return true;
    }
    Entry *entry = find_entry(board, name);
    if (entry && !mx_song_is_valid(entry->song)) entry->song.id = load(board, &MX_ASSET_SONG, name);
    if (!entry || !entry->song.id) return false;
    if (!is_stopped && mx_media_queue_active_song(player).id == entry->song.id) return true;
    mx_media_player_set_repeating(player, true);
    return mx_media_player_cross_fade(player, entry->song, fade_seconds);
}

void mx_soundboard_update(MxSoundboard *board) {
    if (!MX_NOT_NULL(board)) return;
    for (int i = 0; i < board->count; i++) {
        Entry *entry = &board->entries[i];
        Request request = entry->request;
        entry->request.loudness = 0;
        if (request.loudness == 0 || !mx_sound_effect_is_valid(entry->effect)) continue;
        float pitch = mx_random_float(&board->random, -board->desc.pitch_spread, board->desc.pitch_spread);
        if (request.is_3d) {
            mx_sound_effect_play_3d(entry->effect, request.listener, mx_audio_emitter(request.position), request.volume,
                                    pitch);
        } else {
            mx_sound_effect_play_with(entry->effect, request.volume, pitch, request.pan);
        }
    }
}
