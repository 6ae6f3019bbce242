#include "audio/decoders/sound_file.h"

#include "core/posix.h"

#include <manx/core/error.h>

#include <assert.h>
#include <errno.h>
#include <string.h>

bool mxi_sound_file_open(SoundFile *file, MxBytes bytes, const char *name) {
    *file = (SoundFile){.name = name, .bytes = bytes, .size = (int64_t)bytes.size};
    if (bytes.data) return true;
    file->disk = fopen(name, "rb");
    file->size = file->disk_position = file->disk && fseek(file->disk, 0, SEEK_END) == 0 ? ftell(file->disk) : -1;
    if (file->size >= 0) return true;
    mx_error_set_at(name, 0, "cannot open: %s", strerror(errno));
    mxi_sound_file_close(file);
    return false;
}

void mxi_sound_file_close(SoundFile *file) {
    if (file->disk) fclose(file->disk);
    *file = (SoundFile){0};
}

void mxi_sound_file_skip_front(SoundFile *file, int64_t count) {
    assert(count >= 0 && count <= file->size);
    file->start += count;
    file->size -= count;
    file->position = 0;
}

int64_t mxi_sound_file_read(void *destination, int64_t size, void *file) {
    SoundFile *self = file;
    if (size > self->size - self->position) size = self->size - self->position;
    if (size <= 0) return 0;
    int64_t offset = self->start + self->position;
    if (self->disk) {
        if (offset != self->disk_position && fseek(self->disk, (long)offset, SEEK_SET) != 0) return 0;
        size = (int64_t)fread(destination, 1, (size_t)size, self->disk);
        self->disk_position = offset + size;
    } else {
        memcpy(destination, self->bytes.data + offset, (size_t)size);
    }
    self->position += size;
    return size;
}

int64_t mxi_sound_file_seek(int64_t offset, int whence, void *file) {
    SoundFile *self = file;
    int64_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self->position : self->size;
    if (offset < -origin || offset > INT64_MAX - origin) return -1;
    return self->position = origin + offset;
}

int64_t mxi_sound_file_tell(void *file) {
    return ((SoundFile *)file)->position;
}

bool mxi_sound_file_read_at(SoundFile *file, int64_t position, void *destination, size_t size) {
    assert(position >= 0);
    file->position = position;
    size_t count = (size_t)mxi_sound_file_read(destination, (int64_t)size, file);
    memset((uint8_t *)destination + count, 0, size - count);
    return count == size;
}

bool mxi_sound_file_fail(const SoundFile *file, int64_t position, const char *cause) {
    return mx_error_set_at(file->name, 0, "byte %lld: %s", (long long)file->start + position, cause);
}
