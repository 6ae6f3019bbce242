// Background loading: workers read and decode; the main thread creates the assets, in the order they were queued.
// Where there are no threads, the main thread does both, a few milliseconds in each update.
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/platform/clock.h>

#include "content/manager.h"

#include <assert.h>
#include <stdio.h>

// How long one update may go on starting to create assets.
static const double UPDATE_BUDGET_SECONDS = 0.004;

// What a file costs beyond its bytes, so that many tiny ones still move the progress bar.
enum {
    WEIGHT_PER_FILE = 4096
};

// Called, and returns, with the mutex held.
static void decode_unlocked(MxiContentQueue *queue, MxiRecord *record) {
    record->state = MXI_RECORD_DECODING;
    mx_mutex_unlock(queue->mutex);
    record->failed = !mxi_record_decode(record, NULL);
    if (record->failed) record->error = mx_string_copy(mx_error());
    mx_mutex_lock(queue->mutex);
    record->state = MXI_RECORD_DECODED;
    mx_condition_broadcast(queue->changed);
}

static void work(void *user) {
    MxiContentQueue *queue = user;
    mx_mutex_lock(queue->mutex);
    while (!queue->stopping) {
        MxiRecord *record = queue->unclaimed;
        if (!record) {
            mx_condition_wait(queue->changed, queue->mutex);
            continue;
        }
        queue->unclaimed = record->next;
        if (record->state == MXI_RECORD_NEW) decode_unlocked(queue, record);
    }
    mx_mutex_unlock(queue->mutex);
}

static bool start_workers(MxiContentQueue *queue) {
    if (queue->worker_count > 0) return true;
    if (!queue->mutex) queue->mutex = mx_mutex_create();
    if (!queue->changed) queue->changed = mx_condition_create();
    if (!queue->mutex || !queue->changed) return false;
    if (!mx_thread_is_supported()) return true;
    int spare_cores = mx_cpu_count() - 1;
    do {
        MxThread *worker = mx_thread_create("manx content", work, queue);
        if (!worker) break;
        queue->workers[queue->worker_count++] = worker;
    } while (queue->worker_count < spare_cores && queue->worker_count < MXI_MAX_CONTENT_WORKERS);
    return queue->worker_count > 0;
}

void mxi_queue_stop(MxContentManager *content) {
    MxiContentQueue *queue = &content->queue;
    if (queue->worker_count > 0) {
        mx_mutex_lock(queue->mutex);
        queue->stopping = true;
        mx_condition_broadcast(queue->changed);
        mx_mutex_unlock(queue->mutex);
    }
    for (int i = 0; i < queue->worker_count; i++) mx_thread_join(queue->workers[i]);
    for (MxiRecord *record = queue->first, *next; record; record = next) {
        next = record->next;
        mxi_record_destroy(record);
    }
    mx_condition_destroy(queue->changed);
    mx_mutex_destroy(queue->mutex);
    *queue = (MxiContentQueue){0};
}

static uint64_t weigh(const MxContentManager *content, const char *path) {
    MxiFileOrigin origin = mxi_content_locate(content, path);
    return WEIGHT_PER_FILE + (origin.is_in_memory ? origin.bytes.size : origin.info.size);
}

bool mx_content_queue(MxContentManager *content, const MxAssetType *type, const char *name, const void *options) {
    if (!MX_NOT_NULL(content)) return false;
    MxiRecord *record = mxi_content_record(content, type, mx_text(content->root->path), name, options);
    if (!record) return false;
    if (record->is_queued || record->state != MXI_RECORD_NEW) return true;
    MxiContentQueue *queue = &content->queue;
    if (!start_workers(queue)) {
        mxi_content_forget(content, record);
        return false;
    }
    if (!queue->first) queue->total_bytes = queue->finished_bytes = 0;
    record->is_queued = true;
    record->weight = weigh(content, record->source.path);
    queue->total_bytes += record->weight;

    mx_mutex_lock(queue->mutex);
    *(queue->last ? &queue->last->next : &queue->first) = record;
    queue->last = record;
    if (!queue->unclaimed) queue->unclaimed = record;
    mx_condition_broadcast(queue->changed);
    mx_mutex_unlock(queue->mutex);
    return true;
}

static void unlink_record(MxiContentQueue *queue, MxiRecord *record) {
    assert(record->is_queued && queue->first && queue->last);
    MxiRecord *before = NULL;
    for (MxiRecord *other = queue->first; other && other != record; other = other->next) before = other;
    *(before ? &before->next : &queue->first) = record->next;
    if (queue->last == record) queue->last = before;
    if (queue->unclaimed == record) queue->unclaimed = record->next;
    record->is_queued = false;
}

bool mxi_queue_finish_record(MxContentManager *content, MxiRecord *record) {
    MxiContentQueue *queue = &content->queue;
    mx_mutex_lock(queue->mutex);
    if (record->state == MXI_RECORD_NEW) decode_unlocked(queue, record);
    while (record->state != MXI_RECORD_DECODED) mx_condition_wait(queue->changed, queue->mutex);
    unlink_record(queue, record);
    mx_mutex_unlock(queue->mutex);

    queue->finished_bytes += record->weight;
    if (record->error) {
        mx_error_set("%s", record->error);
    } else if (record->failed) {
        mx_error_set_at(record->source.path, 0, "out of memory");
    }
    return mxi_content_adopt(content, record);
}

// Nobody is waiting for this asset's result, so a failure is kept for mx_content_finish.
static bool finish_first(MxContentManager *content) {
    MxiContentQueue *queue = &content->queue;
    if (mxi_queue_finish_record(content, queue->first)) return true;
    if (!queue->has_failure) snprintf(queue->first_failure, sizeof queue->first_failure, "%s", mx_error());
    queue->has_failure = true;
    return false;
}

// Does one piece of work on the oldest record. False if that is waiting for a worker.
static bool advance(MxContentManager *content) {
    MxiContentQueue *queue = &content->queue;
    MxiRecord *record = queue->first;
    mx_mutex_lock(queue->mutex);
    bool is_decoded = record->state == MXI_RECORD_DECODED, has_workers = queue->worker_count > 0;
    if (!is_decoded && !has_workers) decode_unlocked(queue, record);
    mx_mutex_unlock(queue->mutex);
    if (!is_decoded) return !has_workers;
    if ((record->failed || !mxi_record_create_part(record)) && !finish_first(content))
        mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
    return true;
}

void mxi_queue_update(MxContentManager *content) {
    if (!content->queue.first) return;
    if (content->desc.deterministic) {
        if (!finish_first(content)) mx_log(MX_LOG_LEVEL_ERROR, "%s", mx_error());
        return;
    }
    double deadline = mx_clock_now() + UPDATE_BUDGET_SECONDS;
    while (advance(content) && content->queue.first && mx_clock_now() < deadline) continue;
}

bool mx_content_finish(MxContentManager *content) {
    if (!content) return mx_error_misuse("mx_content_finish: the content manager is NULL");
    MxiContentQueue *queue = &content->queue;
    while (queue->first) finish_first(content);
    if (!queue->has_failure) return true;
    queue->has_failure = false;
    return mx_error_set("%s", queue->first_failure);
}

bool mx_content_is_loading(const MxContentManager *content) {
    return MX_NOT_NULL(content) && content->queue.first;
}

float mx_content_progress(const MxContentManager *content) {
    if (!mx_content_is_loading(content)) return 1;
    return (float)((double)content->queue.finished_bytes / (double)content->queue.total_bytes);
}
