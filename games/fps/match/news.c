#include "news.h"

#include <string.h>

static const int NEAR_STEPS = 3; // an event that a correction moves by no more than this is the same event

static uint32_t told_near(const News *news, int step, int teller) {
    uint32_t types = 0;
    for (int i = mx_max_int(0, step - NEAR_STEPS); i <= mx_min_int(news->newest_step, step + NEAR_STEPS); i++)
        types |= news->told[i % NEWS_STEPS][teller];
    return types;
}

void news_gather(News *news, const World *world, bool is_again) {
    uint32_t *told = news->told[world->steps % NEWS_STEPS], known[WORLD_MAX_PLAYERS + 1] = {0};
    if (is_again) {
        for (int i = 0; world->event_count && i < MX_COUNT_OF(known); i++) known[i] = told_near(news, world->steps, i);
    } else {
        memset(told, 0, sizeof news->told[0]);
        news->newest_step = world->steps;
    }
    for (const Event *event = world->events; event < world->events + world->event_count; event++) {
        int teller = event->player - NOBODY;
        if (known[teller] >> event->type & 1 || news->event_count == WORLD_MAX_EVENTS) continue;
        told[teller] |= 1u << event->type;
        news->events[news->event_count++] = *event;
    }
}

void news_publish(News *news, World *world) {
    memcpy(world->events, news->events, (size_t)news->event_count * sizeof *news->events);
    world->event_count = news->event_count;
    news->event_count = 0;
}
