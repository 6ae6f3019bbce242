// The bytes of a sound file, in memory or on disk, as the stream that the codecs read.
#ifndef MANX_SRC_AUDIO_DECODERS_SOUND_FILE_H
#define MANX_SRC_AUDIO_DECODERS_SOUND_FILE_H

#include <manx/core/bytes.h>

#include <stdio.h>

// A zeroed one is closed.
typedef struct SoundFile {
    const char *name; // for errors; not copied
    MxBytes bytes;
    FILE *disk;
    int64_t disk_position;
    int64_t start;          // what has been skipped at the front, which no position or size includes
    int64_t size, position; // the position may be beyond the end
} SoundFile;

// Opens `bytes`, or the file `name` if their data is NULL.
bool mxi_sound_file_open(SoundFile *file, MxBytes bytes, const char *name);
void mxi_sound_file_close(SoundFile *file);

// Makes the file begin `count` bytes later, and moves to there.
void mxi_sound_file_skip_front(SoundFile *file, int64_t count);

// As read and lseek. The file is untyped so that they can serve as the libraries' callbacks.
int64_t mxi_sound_file_read(void *destination, int64_t size, void *file);
int64_t mxi_sound_file_seek(int64_t offset, int whence, void *file);
int64_t mxi_sound_file_tell(void *file);

// Reads from a position, with zeros for what lies beyond the end. False if anything does.
bool mxi_sound_file_read_at(SoundFile *file, int64_t position, void *destination, size_t size);

// Sets the error, with the file's name and the position. Returns false.
bool mxi_sound_file_fail(const SoundFile *file, int64_t position, const char *cause);

#endif
