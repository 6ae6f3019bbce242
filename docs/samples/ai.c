// The AI page's example: two guards go round a wall to reach the player.
#include <manx/ai.h>
#include <manx/core.h>

#include <stdio.h>

int main(void) {
    MxNavGrid *grid = mx_nav_grid_create(&(MxNavGridDesc){.width = 12, .height = 8});
    if (!grid) return 1;
    for (int y = 0; y < 6; y++) mx_nav_grid_set_cell(grid, mx_point(6, y), (MxNavCell){.type = MX_NAV_CELL_TYPE_WALL});

    MxEnemy guards[] = {mx_enemy(mx_vec3(2, 0, 2), NULL), mx_enemy(mx_vec3(3, 0, 2), NULL)};
    MxEnemyWorld world = {.target = {9, 0, 2}, .grid = grid, .crowd = guards, .crowd_count = MX_COUNT_OF(guards)};
    for (int i = 0; i < MX_COUNT_OF(guards); i++) mx_enemy_alert(&guards[i]); // they heard a shot

    int health = 100;
    for (int frame = 0; frame < 8 * 60; frame++) {
        for (int i = 0; i < MX_COUNT_OF(guards); i++) {
            mx_enemy_update(&guards[i], &world, 1.0f / 60);
            health -= 5 * guards[i].blows;
        }
    }
    printf("the guards %s, and the player has %d health\n", mx_enemy_state_name(guards[0].state), health);
    mx_nav_grid_destroy(grid);
    return 0;
}
