#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/ui/screen_stack.h>

struct MxScreenStack {
    MxGame *game;
    MxScreen screens[MX_SCREEN_STACK_MAX_COUNT];
    int count;
    bool top_is_active; // it has had `activated`, and not yet `deactivated`
};

MxScreenStack *mx_screen_stack_create(MxGame *game) {
    MxScreenStack *stack = mx_alloc(1, sizeof *stack);
    if (stack) stack->game = game;
    return stack;
}

void mx_screen_stack_destroy(MxScreenStack *stack) {
    mx_free(stack);
}

int mx_screen_stack_count(const MxScreenStack *stack) {
    if (!MX_NOT_NULL(stack)) return 0;
    return stack->count;
}

const MxScreen *mx_screen_stack_top(const MxScreenStack *stack) {
    if (!MX_NOT_NULL(stack)) return NULL;
    return stack->count > 0 ? &stack->screens[stack->count - 1] : NULL;
}

// The flag changes before the callback, which may change the stack again.
static void set_top_active(MxScreenStack *stack, bool active) {
    while (stack->count > 0 && stack->top_is_active != active) {
        stack->top_is_active = active;
        MxScreen top = stack->screens[stack->count - 1];
        if (active && top.activated) top.activated(stack->game, top.user);
        if (!active && top.deactivated) top.deactivated(stack->game, top.user);
    }
}

// Removes up to `removed` screens, then adds `screen` unless it is NULL.
static bool change(MxScreenStack *stack, int removed, const MxScreen *screen) {
    MxScreen added = screen ? *screen : (MxScreen){0}; // it may point into the stack
    set_top_active(stack, false);
    stack->count = removed < stack->count ? stack->count - removed : 0;
    bool fits = !screen || stack->count < MX_SCREEN_STACK_MAX_COUNT;
    if (screen && fits) stack->screens[stack->count++] = added;
    set_top_active(stack, true);
    return fits || mx_error_misuse("a screen stack holds at most %d screens", MX_SCREEN_STACK_MAX_COUNT);
}

bool mx_screen_stack_push(MxScreenStack *stack, const MxScreen *screen) {
    if (!MX_NOT_NULL(stack)) return false;
    if (!screen) return mx_error_misuse("mx_screen_stack_push needs a screen");
    return change(stack, 0, screen);
}

bool mx_screen_stack_pop(MxScreenStack *stack) {
    if (!MX_NOT_NULL(stack)) return false;
    if (stack->count == 0) return mx_error_misuse("mx_screen_stack_pop on an empty stack");
    return change(stack, 1, NULL);
}

void mx_screen_stack_replace(MxScreenStack *stack, const MxScreen *screen) {
    if (!MX_NOT_NULL(stack)) return;
    change(stack, 1, screen);
}

void mx_screen_stack_reset(MxScreenStack *stack, const MxScreen *screen) {
    if (!MX_NOT_NULL(stack)) return;
    change(stack, MX_SCREEN_STACK_MAX_COUNT, screen);
}

void mx_screen_stack_update(MxScreenStack *stack, MxGameTime time) {
    if (!MX_NOT_NULL(stack)) return;
    const MxScreen *top = mx_screen_stack_top(stack);
    if (top && top->update) top->update(stack->game, time, top->user);
}

void mx_screen_stack_draw(MxScreenStack *stack, MxGameTime time) {
    if (!MX_NOT_NULL(stack)) return;
    int first = stack->count > 0 ? stack->count - 1 : 0;
    while (first > 0 && stack->screens[first].is_overlay) first--;
    for (int i = first; i < stack->count; i++) {
        const MxScreen *screen = &stack->screens[i];
        if (screen->draw) screen->draw(stack->game, time, screen->user);
    }
}

bool mx_screen_stack_snapshot(MxScreenStack *stack, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(stack) || !MX_NOT_NULL(snapshot)) return false;
    MX_SNAPSHOT_FIELD(snapshot, stack->count);
    for (int i = 0; i < stack->count; i++) MX_CLEAR_PADDING(stack->screens[i], is_overlay, activated);
    mx_snapshot_field(snapshot, "stack->screens", stack->screens, (size_t)stack->count * sizeof(MxScreen));
    return MX_SNAPSHOT_FIELD(snapshot, stack->top_is_active);
}
