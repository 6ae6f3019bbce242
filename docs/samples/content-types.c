// Teaches the content manager two things that it does not know: a file format, and a type inside XNB files.
// Usage: sample-content-types FOLDER, where the folder holds intro.credits and goblin.xnb.
#include <manx/content.h>
#include <manx/core.h>
#include <manx/math.h>

#include <stdio.h>

typedef struct Credits {
    char *text;
} Credits;

static bool decode_credits(const MxAssetSource *source, void *data) {
    Credits *credits = data;
    credits->text = mx_text_decode(source->bytes, source->path);
    return credits->text != NULL;
}

static void free_credits(void *data) {
    mx_free(((Credits *)data)->text);
}

static const MxAssetType CREDITS = {
    .name = "credits",
    .extensions = (const char *const[]){".credits", NULL},
    .data_size = sizeof(Credits),
    .decode = decode_credits,
    .free_data = free_credits,
};

// In C#: class Monster { public string Name; public int Health; public Vector2 Size; }
typedef struct Monster {
    const char *name;
    int health;
    MxVec2 size;
} Monster;

static void read_monster(MxXnbReader *reader, void *value) {
    Monster *monster = value;
    monster->name = mx_xnb_read_string_object(reader);
    monster->health = mx_byte_reader_i32(mx_xnb_bytes(reader));
    mx_xnb_read_raw(reader, &MX_XNB_VEC2, &monster->size);
}

static const MxXnbTypeReader MONSTER = {.target_type = "MyGame.Monster", .size = sizeof(Monster), .read = read_monster};

static bool show(MxContentManager *content) {
    const Credits *credits = mx_content_load(content, &CREDITS, "intro", NULL).pointer;
    if (!credits) return false;
    const Monster *goblin = mx_content_load_xnb(content, "goblin", &MONSTER);
    if (!goblin) return false;
    printf("%s\n%s has %d health\n", credits->text, goblin->name ? goblin->name : "It", goblin->health);
    return true;
}

int main(int argc, char **argv) {
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = argc > 1 ? argv[1] : NULL});
    bool ok = content && show(content);
    if (!ok) fprintf(stderr, "%s\n", mx_error());
    mx_content_destroy(content);
    return ok ? 0 : 1;
}
