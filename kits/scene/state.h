// A scene's insides. What a game hands over becomes items, which batches group for instancing; mx_scene_end then draws
// the shadow maps, the opaque batches, the sky and the translucent things, and tone maps them.
#ifndef MANX_KITS_SCENE_STATE_H
#define MANX_KITS_SCENE_STATE_H

#include <manx/core.h>
#include <manx/graphics.h>
#include <manx/math.h>
#include <manx/scene.h>

enum {
    SCENE_MAX_CASCADES = 4,
    SCENE_LAMP_TILES_ACROSS = 4,
    SCENE_LAMP_TILES = 16,
    SCENE_SCREEN_TILES = 16, // across and down
    SCENE_SLICES = 32,
    SCENE_BLOOM_LEVELS = 5,
    SCENE_SHAPES = MX_MESH_SHAPE_DISC + 1,
    SCENE_DETAILS = 3,
    SCENE_HARMONICS = 9,
    SCENE_NONE = -1,
    SKY_FACES = 6,
};

#define SCENE_GAMMA 2.2f // near enough to sRGB's curve to turn a factor for light into one for colours

// The texture slots of surface.glsl. The first are MxModelMapKind's.
typedef enum SceneSlot {
    SCENE_SLOT_LIGHT_MAP = MX_MODEL_MAP_KIND_COUNT,
    SCENE_SLOT_CUSTOM,
    SCENE_SLOT_SKY,
    SCENE_SLOT_SUN_SHADOWS,
    SCENE_SLOT_LAMP_SHADOWS,
    SCENE_SLOT_COUNT,
} SceneSlot;

// What a shader is compiled for. The lowest bits are the maps that it has, by slot.
enum {
    SCENE_OPTION_BASE_MAP = 1 << MX_MODEL_MAP_KIND_BASE_COLOR,
    SCENE_OPTION_EMISSIVE_MAP = 1 << MX_MODEL_MAP_KIND_EMISSIVE,
    SCENE_OPTION_LIGHT_MAP = 1 << SCENE_SLOT_LIGHT_MAP,
    SCENE_OPTION_SKINNED = 1 << 6,
    SCENE_OPTION_MASKED = 1 << 7,
    SCENE_OPTION_BLENDED = 1 << 8,
    SCENE_OPTION_DOUBLE_SIDED = 1 << 9,
    SCENE_OPTION_CASTER = 1 << 10,
    SCENE_OPTION_VERTEX_LIT = 1 << 11,
    SCENE_OPTION_SKY_MAP = 1 << 12,
    SCENE_OPTION_SUN_SHADOWS = 1 << 13,
    SCENE_OPTION_LAMPS = 1 << 14,
    SCENE_OPTION_LAMP_SHADOWS = 1 << 15,
    SCENE_OPTION_BAKED = 1 << 16,
    SCENE_OPTION_GLOWING = 1 << 17,
    SCENE_OPTION_FADED = 1 << 18,
    SCENE_SHADING_SHIFT = 19,      // two bits
    SCENE_TONE_MAPPING_SHIFT = 21, // two bits
};

typedef enum SceneSource {
    SCENE_SOURCE_SURFACE,
    SCENE_SOURCE_SKY,
    SCENE_SOURCE_FLAT,
    SCENE_SOURCE_POST,
} SceneSource;

// The block in frame.glsl, which says what each is.
typedef struct SceneUniforms {
    MxMatrix camera;
    MxVec4 eye, depth_plane, to_sun, sun_color, fog_color, fog_shown, zenith, horizon, ground;
    MxVec4 harmonics[SCENE_HARMONICS];
    MxMatrix sun_matrix;
    MxVec4 cascades[SCENE_MAX_CASCADES];
    float splits[SCENE_MAX_CASCADES];
    MxVec4 sun_shadow, clusters;
    uint32_t lamp_masks[2 * SCENE_SCREEN_TILES + SCENE_SLICES][MX_SCENE_MAX_LIGHTS / 32];
    MxMatrix lamp_shadows[SCENE_LAMP_TILES];
    MxVec4 lamps[MX_SCENE_MAX_LIGHTS][4];
} SceneUniforms;

// `Material` in surface.glsl.
typedef struct SceneMaterialValues {
    MxVec4 base_color;
    MxVec3 emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    MxVec3 ambient;
    float glow;
    float has_vertex_color, has_vertex_light, light_map_set, tiles_per_unit;
    float is_blended, is_premultiplied, is_base_srgb, is_emissive_srgb;
    MxVec4 custom;
    MxVec4 map_rows[MX_MODEL_MAP_KIND_COUNT][2];
    MxVec3 ambient_direction;
    float shown_glow;
} SceneMaterialValues;

typedef struct SceneInstance {
    MxVec4 columns[3];
    MxColor color;
    MxVec3 glow;
} SceneInstance;

// The part of a material that instances must share. It has no padding, so that it can be hashed and compared.
typedef struct SceneLook {
    MxTexture texture, light_map, custom_map;
    const MxModelSurface *surface;
    const MxSceneShader *shader;
    MxVec4 custom;
    MxVec3 ambient, ambient_direction;
    MxVec2 texture_repeat;
    float tile_size, metallic, smoothness, glow;
    uint8_t alpha_mode, shading, is_double_sided, has_vertex_light;
    uint32_t is_decal;
} SceneLook;

enum {
    SCENE_BATCH_MIRRORED = 1,
    SCENE_BATCH_FADED = 2,
    SCENE_BATCH_LINES = 4,
};

// What makes two objects one draw call. It has no padding either.
typedef struct SceneBatchKey {
    MxVertexBuffer vertex_buffer;
    MxIndexBuffer index_buffer;
    int vertex_offset, start_index, primitive_count;
    int look;
    int first_joint; // in the frame's joints
    int joint_count;
    int flags;
    int unused;
    union {
        const MxModelSurface *surface; // a model's part's
        uint64_t surface_bits;
    };
} SceneBatchKey;

typedef struct SceneBatch {
    SceneBatchKey key;
    SceneMaterialValues values;
    MxTexture maps[SCENE_SLOT_SKY];
    MxSamplerState samplers[MX_MODEL_MAP_KIND_COUNT];
    const MxSceneShader *shader;
    unsigned options;
    bool is_translucent, is_decal, is_double_sided;
    float depth; // of its nearest visible object
} SceneBatch;

// An item's `views` has a bit for each cascade that it shades, and these.
enum {
    SCENE_VIEW_CAMERA = 1 << SCENE_MAX_CASCADES,
    SCENE_VIEW_CASTS = SCENE_VIEW_CAMERA << 1,
    SCENE_VIEW_LAMP = SCENE_VIEW_CAMERA << 2, // the tile, or the flat shadows, being drawn
};

typedef struct SceneItem {
    MxBoundingSphere bounds;
    int batch;
    unsigned views;
} SceneItem;

// The instances of one batch in one pass.
typedef struct SceneRun {
    int batch, first, count;
    float depth;
} SceneRun;

typedef enum SceneLayerKind {
    SCENE_LAYER_ITEM,
    SCENE_LAYER_TRIANGLES,
    SCENE_LAYER_TEXT,
} SceneLayerKind;

// Something translucent. `first` is an item, a vertex or a text.
typedef struct SceneLayer {
    SceneLayerKind kind;
    int first, count;
    float depth;
    MxTexture texture;
} SceneLayer;

typedef struct SceneText {
    MxMatrix placing; // from pixels
    MxSpriteFont font;
    MxColor color;
    int first_character;
} SceneText;

typedef struct SceneLamp {
    MxSceneLight light; // with its defaults filled in
    MxVec3 radiance;
    MxVec2 cone;    // the scale and offset from the cosine of an angle with its axis to how far inside that is
    float distance; // from the camera
} SceneLamp;

typedef struct SceneProgram {
    SceneSource source;
    unsigned options;
    const MxSceneShader *shader;
    MxEffect effect; // a null handle if it did not compile
} SceneProgram;

// Holds one morphed part's vertices for a frame.
typedef struct SceneMorphBuffer {
    MxVertexBuffer buffer;
    MxVertexDeclaration declaration;
    int capacity;
    bool is_used;
} SceneMorphBuffer;

typedef struct SceneCascade {
    MxVec2 center; // as the sun sees it
    float radius;
    float far_depth; // along the sun's rays
} SceneCascade;

// An open-addressed hash table of indices + 1.
typedef struct SceneTable {
    int *slots;
    int size;
} SceneTable;

#define SCENE_LIST(type)     \
    struct {                 \
        type *items;         \
        int count, capacity; \
    }

// Makes room for `more`. False if there is no memory.
#define SCENE_RESERVE(list, more)                \
    ((list).capacity - (list).count >= (more) || \
     ((more) <= INT32_MAX - (list).count && MX_ARRAY_RESERVE((list).items, (list).capacity, (list).count + (more))))

struct MxSceneShader {
    struct MxSceneShader *next;
    char *source, *file_name;
    bool hooks_vertex, hooks_surface, hooks_pixel;
};

struct MxSky {
    MxTexture faces[SKY_FACES], reflections;
    bool is_srgb;
    MxVec4 harmonics[SCENE_HARMONICS];
};

struct MxScene {
    MxDevice *device;
    MxSceneQuality quality;
    bool is_software, is_hdr, has_flat_shadows;
    float pixel_shift; // how far the device moves what is drawn, in pixels
    MxSceneEnvironment environment;
    MxSceneStats stats;

    SCENE_LIST(SceneProgram) programs;
    MxSceneShader *shaders;
    MxUniformBuffer uniform_buffer;
    MxVertexBuffer instance_buffer, missing_elements;
    SCENE_LIST(SceneMorphBuffer) morph_buffers;
    MxMesh shapes[SCENE_SHAPES][SCENE_DETAILS];
    MxSpriteBatch *sprites;

    int cascade_count, cascade_size, lamp_tile_size;
    MxTexture sun_shadows, lamp_shadows;
    MxTexture color, depth, bloom[SCENE_BLOOM_LEVELS];

    // The frame.
    bool has_begun, is_whole;
    bool is_rehearsal; // it must leave the target as it is; see prepare.c
    MxSceneEnvironment shown;
    MxMatrix view, projection, camera_world, unproject;
    MxPlane frustum[6];
    MxMatrix sun_view;
    SceneCascade cascades[SCENE_MAX_CASCADES];
    int active_cascades;
    float nearest_caster; // along the sun's rays
    MxMatrix lamp_views[SCENE_LAMP_TILES];
    int lamp_tile_count;
    SceneUniforms uniforms;
    SCENE_LIST(SceneLook) looks;
    SCENE_LIST(SceneBatch) batches;
    SceneTable look_table, batch_table;
    SCENE_LIST(SceneItem) items;
    SCENE_LIST(SceneInstance) instances; // one for each item
    SCENE_LIST(MxVec4) joints;
    SCENE_LIST(SceneLamp) lamps;
    SCENE_LIST(SceneLayer) layers;
    SCENE_LIST(MxVertexPositionColorTexture) vertices;
    SCENE_LIST(SceneText) texts;
    SCENE_LIST(char) characters;

    // Scratch space.
    SCENE_LIST(SceneInstance) sorted_instances;
    SCENE_LIST(SceneRun) runs;
    SCENE_LIST(MxVertexPositionColorTexture) sorted_vertices;
    SCENE_LIST(uint8_t) morphed;
};

// Records a failure, so that mx_scene_end reports it too. Returns `ok`.
static inline bool mxi_scene_note(MxScene *scene, bool ok) {
    scene->is_whole &= ok;
    return ok;
}

static inline bool mxi_scene_has_begun(const MxScene *scene) {
    return scene->has_begun || mx_error_misuse("a scene takes things only between mx_scene_begin and mx_scene_end");
}

// Whether a scene may be given something now.
#define SCENE_IS_OPEN(scene) (MX_NOT_NULL(scene) && mxi_scene_has_begun(scene))

static inline float mxi_scene_depth(const MxScene *scene, MxVec3 point) {
    return mx_vec3_dot(mx_vec4_xyz(scene->uniforms.depth_plane), point) + scene->uniforms.depth_plane.w;
}

// A plane that is not finite, as an infinite projection's far one is, culls nothing.
static inline bool mxi_scene_planes_hold(const MxPlane planes[6], MxBoundingSphere sphere) {
    bool is_outside = false;
    for (int i = 0; i < 6; i++)
        is_outside |= mx_vec3_dot(planes[i].normal, sphere.center) + planes[i].d > sphere.radius;
    return !is_outside;
}

static inline MxVec3 mxi_scene_linear(MxColor color) {
    return mx_srgb_to_linear(mx_color_to_vec3(color));
}

static inline MxVec3 mxi_scene_light_color(MxColor color) {
    return mx_color_packed_value(color) ? mxi_scene_linear(color) : MX_VEC3_ONE;
}

// scene.c
void mxi_scene_find_planes(MxMatrix view_projection, MxPlane planes[6]);
bool mxi_scene_refuse_not_finite(MxScene *scene);
MxTexture mxi_scene_texture_or_white(MxScene *scene, MxTexture texture);

// batches.c. The first two give an index, or SCENE_NONE on failure.
int mxi_scene_find_look(MxScene *scene, const MxSceneMaterial *material, bool is_decal);
int mxi_scene_find_batch(MxScene *scene, const SceneBatchKey *key);
MxSamplerState mxi_scene_choose_sampler(const MxScene *scene, MxSamplerState sampler);
void mxi_scene_clear_batches(MxScene *scene);
bool mxi_scene_make_look(const MxSceneMaterial *material, bool is_decal, SceneLook *look);
void mxi_scene_describe_batch(MxScene *scene, const SceneBatchKey *key, const SceneLook *look, SceneBatch *batch);

// submit.c
bool mxi_scene_add_mesh(MxScene *scene, MxMesh mesh, MxMatrix world, const MxSceneMaterial *material, bool is_decal);
bool mxi_scene_add_layer(MxScene *scene, SceneLayer layer);

// programs.c. A program that does not compile is a null handle.
MxEffect mxi_scene_program(MxScene *scene, SceneSource source, unsigned options, const MxSceneShader *shader);
MxEffect mxi_scene_fixed_program(MxScene *scene, SceneSource source, const MxSceneEnvironment *environment);
MxEffect mxi_scene_batch_program(MxScene *scene, const SceneBatch *batch, bool is_caster);
// `lamps` has the frame's SCENE_OPTION_LAMPS and SCENE_OPTION_LAMP_SHADOWS.
MxEffect mxi_scene_lit_program(MxScene *scene, const SceneBatch *batch, const MxSceneEnvironment *environment,
                               unsigned lamps);
void mxi_scene_free_programs(MxScene *scene);

// lights.c
bool mxi_scene_make_lamp(MxSceneLight light, MxVec3 color, float exposure, SceneLamp *lamp);
MxToneMapping mxi_scene_tone_mapping(const MxScene *scene, const MxSceneEnvironment *environment);
void mxi_scene_set_environment(MxScene *scene);
void mxi_scene_gather_lamps(MxScene *scene);

// shadows.c
bool mxi_scene_create_shadows(MxScene *scene);
void mxi_scene_fit_cascades(MxScene *scene);
void mxi_scene_give_lamp_shadows(MxScene *scene, int index);
bool mxi_scene_draw_shadows(MxScene *scene);
bool mxi_scene_draw_flat_shadows(MxScene *scene);

// passes.c. `caster_matrix` is NULL for the camera's view.
bool mxi_scene_draw_opaque(MxScene *scene, unsigned view, const MxMatrix *caster_matrix);
bool mxi_scene_draw_picture(MxScene *scene);
bool mxi_scene_cover_viewport(MxScene *scene);

// flat.c. The first draws the layers from `first` that can go together, and counts them.
bool mxi_scene_draw_flat_layers(MxScene *scene, int first, int *count);

// post.c
bool mxi_scene_begin_hdr(MxScene *scene, MxViewport viewport);
bool mxi_scene_make_bloom(MxScene *scene);
bool mxi_scene_finish_hdr(MxScene *scene);
void mxi_scene_free_hdr(MxScene *scene);

// sky_filter.c
void mxi_scene_gradient_harmonics(MxVec3 zenith, MxVec3 horizon, MxVec3 ground, MxVec4 harmonics[SCENE_HARMONICS]);

#endif
