// What every layer, kit and game shares: errors, the log, memory, bytes, text, files and random numbers.
#ifndef MANX_CORE_H
#define MANX_CORE_H

#include <manx/core/api.h>
#include <manx/core/arena.h>
#include <manx/core/bytes.h>
#include <manx/core/error.h>
#include <manx/core/escape.h>
#include <manx/core/file.h>
#include <manx/core/fnv.h>
#include <manx/core/json_writer.h>
#include <manx/core/line_reader.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/core/pool.h>
#include <manx/core/random.h>
#include <manx/core/snapshot.h>
#include <manx/core/sort.h>
#include <manx/core/text.h>

#endif
