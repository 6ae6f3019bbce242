#include <manx/content/content_manager.h>
#include <manx/content/sound_asset.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <string.h>

static const char *const EXTENSIONS[] = {".wav", ".ogg",  ".flac", ".mp3", ".opus", ".aiff", ".aif", ".xnb",
                                         ".wma", ".xwma", ".xm",   ".it",  ".s3m",  ".mod",  NULL};

static MxXnb *decode_xnb(const MxAssetSource *source, const MxXnbTypeReader *type) {
    return mx_xnb_decode(source->bytes, &(MxXnbDesc){.name = source->path, .expected = type});
}

static MxAudioDevice *device_for(const MxAssetSource *source) {
    MxAudioDevice *audio = mx_content_service(source->content, MX_AUDIO_DEVICE_SERVICE);
    if (!audio) mx_error_set_at(source->path, 0, "%s", mx_error());
    return audio;
}

static bool decode_sound_effect(const MxAssetSource *source, void *data) {
    if (!mx_xnb_is_recognized(source->bytes)) return mx_sound_decode(source->bytes, source->path, data);
    MxXnb *xnb = decode_xnb(source, &MX_XNB_SOUND_EFFECT);
    const MxXnbSoundEffect *effect = xnb ? mx_xnb_root(xnb).value : NULL;
    bool ok = effect && mx_sound_decode(effect->wav, source->path, data);
    mx_xnb_destroy(xnb);
    return ok;
}

static void free_sound_data(void *data) {
    mx_sound_data_free(data);
}

static bool create_sound_effect(const MxAssetSource *source, void *data, MxAsset *asset) {
    MxAudioDevice *audio = device_for(source);
    if (!audio) return false;
    MxSoundEffect effect = mx_sound_effect_create(audio, data);
    if (!effect.id || !mx_sound_effect_set_name(effect, source->path)) {
        mx_sound_effect_destroy(effect);
        return mx_error_set_at(source->path, 0, "%s", mx_error());
    }
    asset->id = effect.id;
    return true;
}

static void destroy_sound_effect(MxAsset asset) {
    MxSoundEffect effect = {asset.id};
    if (mx_sound_effect_is_valid(effect)) mx_sound_effect_destroy(effect);
}

static bool is_sound_effect_alive(MxAsset asset) {
    return mx_sound_effect_is_valid((MxSoundEffect){asset.id});
}

static bool swap_sound_effect(MxAsset asset, MxAsset fresh) {
    return mx_sound_effect_replace((MxSoundEffect){asset.id}, (MxSoundEffect){fresh.id});
}

const MxAssetType MX_ASSET_SOUND_EFFECT = {
    .name = "sound effect",
    .extensions = EXTENSIONS,
    .data_size = sizeof(MxSoundData),
    .decode = decode_sound_effect,
    .free_data = free_sound_data,
    .create = create_sound_effect,
    .destroy = destroy_sound_effect,
    .swap = swap_sound_effect,
    .is_alive = is_sound_effect_alive,
};

typedef struct SongData {
    MxBytes music;
    const char *path;
    MxXnb *xnb; // which `music` may point into
} SongData;

// XNA's pipeline makes WMA files, which only the video kit decodes, so a copy in another format is looked for too.
static bool read_music_beside(const MxAssetSource *source, const char *file, SongData *song) {
    if (mx_asset_source_read_file(source, file, &song->music, &song->path) && mx_sound_is_recognized(song->music))
        return true;
    int stem_size = (int)(strlen(file) - strlen(mx_path_extension(file)));
    for (int i = 0; EXTENSIONS[i]; i++) {
        char *other = mx_string_format("%.*s%s", stem_size, file, EXTENSIONS[i]);
        if (!other) return mx_error_set_at(source->path, 0, "%s", mx_error());
        bool is_found = mx_asset_source_read_file(source, other, &song->music, &song->path);
        mx_free(other);
        if (is_found && mx_sound_is_recognized(song->music)) return true;
    }
    return mx_error_set_at(source->path, 0,
                           "the song's music \"%s\" is missing or is not WAV, Ogg, FLAC or MP3; put \"%.*s.ogg\" "
                           "beside it, or for WMA link the video kit and call mx_wma_enable",
                           file, stem_size, file);
}

static bool decode_song(const MxAssetSource *source, void *data) {
    SongData *song = data;
    *song = (SongData){.music = source->bytes, .path = source->path};
    if (!mx_xnb_is_recognized(source->bytes)) return true;
    bool is_effect = mx_xnb_holds(source->bytes, &MX_XNB_SOUND_EFFECT);
    song->xnb = decode_xnb(source, is_effect ? &MX_XNB_SOUND_EFFECT : &MX_XNB_SONG);
    if (!song->xnb) return false;
    const void *value = mx_xnb_root(song->xnb).value;
    if (!is_effect) return read_music_beside(source, ((const MxXnbSong *)value)->file, song);
    song->music = ((const MxXnbSoundEffect *)value)->wav;
    return true;
}

static void free_song_data(void *data) {
    mx_xnb_destroy(((SongData *)data)->xnb);
}

static bool create_song(const MxAssetSource *source, void *data, MxAsset *asset) {
    const SongData *song = data;
    MxAudioDevice *audio = device_for(source);
    if (audio) asset->id = mx_song_from_stream(audio, song->music, song->path).id;
    return asset->id != 0;
}

static void destroy_song(MxAsset asset) {
    MxSong song = {asset.id};
    if (mx_song_is_valid(song)) mx_song_destroy(song);
}

static bool is_song_alive(MxAsset asset) {
    return mx_song_is_valid((MxSong){asset.id});
}

static bool swap_song(MxAsset asset, MxAsset fresh) {
    return mx_song_replace((MxSong){asset.id}, (MxSong){fresh.id});
}

const MxAssetType MX_ASSET_SONG = {
    .name = "song",
    .extensions = EXTENSIONS,
    .data_size = sizeof(SongData),
    .decode = decode_song,
    .free_data = free_song_data,
    .create = create_song,
    .destroy = destroy_song,
    .swap = swap_song,
    .is_alive = is_song_alive,
};

MxSoundEffect mx_content_load_sound_effect(MxContentManager *content, const char *name) {
    return (MxSoundEffect){mx_content_load(content, &MX_ASSET_SOUND_EFFECT, name, NULL).id};
}

MxSong mx_content_load_song(MxContentManager *content, const char *name) {
    return (MxSong){mx_content_load(content, &MX_ASSET_SONG, name, NULL).id};
}
