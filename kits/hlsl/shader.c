// Puts a shader together from the pieces that its main function reaches, and gives out its registers and texture slots.
#include "compiler.h"

#include <stdlib.h>

enum {
    VERTEX_SAMPLERS = MX_MAX_TEXTURE_SLOTS - MX_EFFECT_FIRST_VERTEX_SLOT
};

// Each piece comes after those that it uses.
static void gather(MxiHlslCompiler *c, MxiHlslPiece *piece) {
    mxi_hlsl_spend(c, 1);
    if (piece->left == c->shader_number) return;
    if (piece->entered == c->shader_number) mxi_hlsl_fail(c, "this shader has a function that calls itself");
    if (!piece->text) mxi_hlsl_fail(c, "this shader calls a function that has no body");
    piece->entered = c->shader_number;
    mxi_hlsl_descend(c);
    for (int i = 0; i < piece->use_count; i++) gather(c, piece->uses[i]);
    c->depth--;
    piece->left = c->shader_number;
    *(MxiHlslPiece **)MXI_HLSL_APPEND(c, c->pieces, c->piece_count) = piece;
}

static int compare_objects(const void *a, const void *b) {
    const MxiHlslObject *first = ((const MxiHlslObject *)a)->original, *second = ((const MxiHlslObject *)b)->original;
    if ((first->slot < 0) != (second->slot < 0)) return first->slot < 0 ? 1 : -1;
    return first->order != second->order ? first->order - second->order : strcmp(first->name, second->name);
}

// A sampler has the register that it asks for. The rest take, in the order declared, those that no sampler asks for.
static int choose_slot(MxiHlslCompiler *c, const MxEffectShader *shader, int wanted, unsigned *taken) {
    int limit = shader->is_vertex_shader ? VERTEX_SAMPLERS : MX_MAX_TEXTURE_SLOTS, slot = wanted;
    unsigned unavailable = *taken | (shader->is_vertex_shader ? 0 : c->reserved_slots);
    if (slot < 0 || *taken >> slot & 1)
        for (slot = 0; unavailable >> slot & 1;) slot++;
    if (slot >= limit) mxi_hlsl_fail(c, "this shader's last sampler register is s%d", limit - 1);
    *taken |= 1u << slot;
    return shader->is_vertex_shader ? MX_EFFECT_FIRST_VERTEX_SLOT + slot : slot;
}

static void add_samplers(MxiHlslCompiler *c, MxEffectShader *shader) {
    MxiHlslObject objects[MX_MAX_TEXTURE_SLOTS];
    int count = 0, slot = 0;
    for (int i = 0; i < c->piece_count; i++) {
        if (!c->pieces[i]->object) continue;
        if (count == MX_COUNT_OF(objects)) mxi_hlsl_fail(c, "a shader has at most %d samplers", count);
        objects[count++] = *c->pieces[i]->object;
    }
    qsort(objects, (size_t)count, sizeof *objects, compare_objects);
    unsigned taken = 0;
    for (int i = 0; i < count; i++) {
        if (i == 0 || objects[i].original != objects[i - 1].original) {
            slot = choose_slot(c, shader, objects[i].original->slot, &taken);
            mxi_hlsl_add_sampler_states(c, objects[i].original, slot, &shader->states);
        }
        *(MxEffectSampler *)MXI_HLSL_APPEND(c, shader->samplers, shader->sampler_count) =
            (MxEffectSampler){objects[i].name, objects[i].kind, objects[i].compares, slot};
    }
}

static const char *write_source(MxiHlslCompiler *c, MxEffectShader *shader, const char *body) {
    MxiHlslText source = {0}, starts = {0};
    for (int i = 0; i < c->piece_count; i++) {
        const MxiHlslPiece *piece = c->pieces[i];
        if (piece->uniform) mxi_hlsl_put(c, &source, mxi_hlsl_place_uniform(c, piece->uniform, shader));
        if (piece->object) MXI_HLSL_PUT(c, &source, "uniform %s;\n", mxi_hlsl_object_declaration(c, piece->object));
        if (piece->start) mxi_hlsl_put(c, &starts, piece->start);
        mxi_hlsl_put(c, &source, piece->text);
    }
    return mxi_hlsl_format(c, "%svoid main() {\n%s%s}\n", mxi_hlsl_text(source), mxi_hlsl_text(starts), body);
}

int mxi_hlsl_add_shader(MxiHlslCompiler *c, MxEffectShader shader, MxiHlslPiece *main_piece, const char *body) {
    MxEffectDefinition *definition = &c->definition;
    c->shader_number++;
    c->pieces = NULL;
    c->piece_count = 0;
    main_piece->text = "";
    gather(c, main_piece);
    add_samplers(c, &shader);
    shader.source = write_source(c, &shader, body);
    for (int i = 0; i < definition->shader_count; i++)
        if (definition->shaders[i].is_vertex_shader == shader.is_vertex_shader &&
            strcmp(definition->shaders[i].source, shader.source) == 0)
            return i;
    if (definition->shader_count == MX_EFFECT_MAX_SHADERS)
        mxi_hlsl_fail(c, "an effect has at most %d shaders", MX_EFFECT_MAX_SHADERS);
    *(MxEffectShader *)MXI_HLSL_APPEND(c, definition->shaders, definition->shader_count) = shader;
    return definition->shader_count - 1;
}
