// The cells of a tile layer, from CSV or from base64 with any of Tiled's compressions. They are streamed into the
// layer, so compressed data never expands beyond the size that the layer declares.
#include "cells.h"
#include "decoder.h"

#include <manx/core/error.h>
#include <manx/core/escape.h>
#include <manx/core/memory.h>

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum {
    BATCH_CELLS = 4096,
    GID_SIZE = 4,
    DETECT_ZLIB_OR_GZIP = 32,
    MAX_UNMEASURED_CELLS = 1 << 24, // 64 MB: all that a bomb can fill before it is found out
};

typedef enum Compression {
    COMPRESSION_NONE,
    COMPRESSION_ZLIB,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD
} Compression;

// Fills a rectangle of cells row by row.
typedef struct CellWriter {
    Decoder *decoder;
    const Node *node;
    MxTileCells *cells; // NULL only to count them
    MxRect area;
    int written;
    uint8_t bytes[BATCH_CELLS * GID_SIZE];
    size_t byte_count;
} CellWriter;

static bool write_gids(CellWriter *writer, const uint32_t *gids, int count) {
    Decoder *decoder = writer->decoder;
    MxRect area = writer->area;
    if (count > area.width * area.height - writer->written) {
        return mxi_decoder_fail(decoder, writer->node, "the data holds more than the %dx%d cells that are declared",
                                area.width, area.height);
    }
    if (!writer->cells) {
        writer->written += count;
        return true;
    }
    uint32_t first_gid = decoder->map->tileset_count ? decoder->map->tilesets[0].first_gid : UINT32_MAX;
    for (int i = 0; i < count; i++) {
        uint32_t gid = gids[i] & MX_TILE_GID_MASK;
        if (gid && gid < first_gid) return mxi_decoder_fail(decoder, writer->node, "tile %u is in no tileset", gid);
    }
    for (int run; count > 0; gids += run, count -= run, writer->written += run) {
        int column = writer->written % area.width, row = writer->written / area.width;
        run = count < area.width - column ? count : area.width - column;
        if (!mxi_cells_set_row(writer->cells, area.x + column, area.y + row, gids, run)) {
            decoder->failed = true;
            return false;
        }
    }
    return true;
}

// Writes the whole gids among the buffered bytes.
static bool flush_bytes(CellWriter *writer) {
    uint32_t gids[BATCH_CELLS];
    size_t count = writer->byte_count / GID_SIZE;
    for (size_t i = 0; writer->cells && i < count; i++) {
        const uint8_t *b = &writer->bytes[i * GID_SIZE];
        gids[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    writer->byte_count %= GID_SIZE;
    memmove(writer->bytes, writer->bytes + count * GID_SIZE, writer->byte_count);
    return write_gids(writer, gids, (int)count);
}

static bool is_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static void read_csv(CellWriter *writer) {
    const char *at = writer->node->text.data, *end = at + writer->node->text.size;
    uint32_t gids[BATCH_CELLS];
    int count = 0;
    for (;;) {
        while (at < end && is_space(*at)) at++;
        if (at == end) break;
        const char *start = at;
        bool is_negative = *at == '-'; // some tools write a flipped gid as a signed number
        uint64_t gid = 0;
        for (at += is_negative; at < end && *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++) {
            gid = gid * 10 + (uint64_t)(*at - '0');
        }
        bool is_gid = at > start + is_negative && gid <= (is_negative ? 1u << 31 : UINT32_MAX);
        if (!is_gid || (at < end && *at != ',' && !is_space(*at))) {
            mxi_decoder_fail(writer->decoder, writer->node, "cell %d is not a tile number, at \"%.*s\"",
                             writer->written + count + 1, end - start < 12 ? (int)(end - start) : 12, start);
            return;
        }
        while (at < end && is_space(*at)) at++;
        at += at < end && *at == ',';
        gids[count++] = (uint32_t)(is_negative ? 0 - gid : gid);
        if (count < BATCH_CELLS) continue;
        if (!write_gids(writer, gids, count)) return;
        count = 0;
    }
    write_gids(writer, gids, count);
}

static void read_plain(CellWriter *writer, MxBytes data) {
    for (size_t at = 0; at < data.size && !writer->decoder->failed; at += sizeof writer->bytes) {
        writer->byte_count = data.size - at < sizeof writer->bytes ? data.size - at : sizeof writer->bytes;
        memcpy(writer->bytes, data.data + at, writer->byte_count);
        flush_bytes(writer);
    }
}

static void read_deflate(CellWriter *writer, MxBytes data) {
    z_stream stream = {.next_in = data.data, .avail_in = (uInt)data.size};
    int status = inflateInit2(&stream, MAX_WBITS + DETECT_ZLIB_OR_GZIP);
    while (status == Z_OK && !writer->decoder->failed) {
        stream.next_out = writer->bytes + writer->byte_count;
        stream.avail_out = (uInt)(sizeof writer->bytes - writer->byte_count);
        status = inflate(&stream, Z_NO_FLUSH);
        writer->byte_count = sizeof writer->bytes - stream.avail_out;
        if (status == Z_OK || status == Z_STREAM_END) flush_bytes(writer);
    }
    if (status != Z_STREAM_END) {
        const char *cause = stream.msg ? stream.msg : status == Z_BUF_ERROR ? "it is cut short" : zError(status);
        mxi_decoder_fail(writer->decoder, writer->node, "bad compressed data: %s", cause);
    }
    inflateEnd(&stream);
}

static void read_zstd(CellWriter *writer, MxBytes data) {
    ZSTD_DStream *stream = ZSTD_createDStream();
    ZSTD_inBuffer input = {data.data, data.size, 0};
    const char *cause = stream ? NULL : "out of memory";
    for (size_t status = 1; !cause && (status != 0 || input.pos < input.size) && !writer->decoder->failed;) {
        ZSTD_outBuffer output = {writer->bytes, sizeof writer->bytes, writer->byte_count};
        status = ZSTD_decompressStream(stream, &output, &input);
        writer->byte_count = output.pos;
        if (ZSTD_isError(status)) {
            cause = ZSTD_getErrorName(status);
        } else if (status != 0 && input.pos == input.size && output.pos < output.size) {
            cause = "it is cut short";
        } else {
            flush_bytes(writer);
        }
    }
    if (cause) mxi_decoder_fail(writer->decoder, writer->node, "bad compressed data: %s", cause);
    ZSTD_freeDStream(stream);
}

static void read_base64(CellWriter *writer, Compression compression) {
    uint8_t *bytes = mx_alloc(mx_base64_max_size(writer->node->text.size), 1);
    writer->decoder->failed = !bytes;
    MxBytes data = {bytes, 0};
    if (bytes && !mx_base64_decode(writer->node->text, bytes, &data.size)) {
        mxi_decoder_fail(writer->decoder, writer->node, "%s", mx_error());
    }
    if (!writer->decoder->failed) {
        (compression == COMPRESSION_NONE   ? read_plain
         : compression == COMPRESSION_ZSTD ? read_zstd
                                           : read_deflate)(writer, data);
    }
    mx_free(bytes);
}

// The cells that a <layer> or a <chunk> declares.
static MxRect read_area(Decoder *decoder, const Node *node) {
    const int limit = MX_TILEMAP_MAX_COORDINATE;
    MxRect area;
    area.x = mxi_read_int(decoder, node, "x", -limit, limit, 0);
    area.y = mxi_read_int(decoder, node, "y", -limit, limit, 0);
    area.width = mxi_read_int(decoder, node, "width", 0, limit - area.x, decoder->map->width);
    area.height = mxi_read_int(decoder, node, "height", 0, limit - area.y, decoder->map->height);
    return area;
}

static bool is_blank(MxText text) {
    return mx_text_trim(text).size == 0;
}

static int64_t stored_cells(MxRect area) {
    int64_t width = mxi_block_start(area.x + area.width + BLOCK_SIDE - 1) - mxi_block_start(area.x);
    return width * (mxi_block_start(area.y + area.height + BLOCK_SIDE - 1) - mxi_block_start(area.y));
}

typedef void LayerVisitor(Decoder *decoder, const Node *layer, void *user);

// Visits the tile layers under `node`, those in groups too, until the decoder fails.
static void visit_layers(Decoder *decoder, const Node *node, LayerVisitor *visit, void *user) {
    for (const Node *group = mxi_node_child(node, "group"); group; group = mxi_node_next(group)) {
        visit_layers(decoder, group, visit, user);
    }
    for (const Node *layer = mxi_node_child(node, "layer"); layer && !decoder->failed; layer = mxi_node_next(layer)) {
        visit(decoder, layer, user);
    }
}

static void count_cells(Decoder *decoder, const Node *layer, void *user) {
    int64_t *total = user;
    const Node *data = mxi_node_child(layer, "data"), *chunk = mxi_node_child(data, "chunk");
    int64_t cells = data && !is_blank(data->text) ? stored_cells(read_area(decoder, layer)) : 0;
    for (; chunk; chunk = mxi_node_next(chunk)) cells += stored_cells(read_area(decoder, chunk));
    *total += cells;
    if (cells > MX_TILEMAP_MAX_LAYER_CELLS || *total > MX_TILEMAP_MAX_CELLS) {
        mxi_decoder_fail(decoder, layer, "more cells than the limit of %d in a layer or %d in a map",
                         MX_TILEMAP_MAX_LAYER_CELLS, MX_TILEMAP_MAX_CELLS);
    }
}

static Compression read_compression(Decoder *decoder, const Node *data) {
    return (Compression)mxi_read_choice(decoder, data, "compression", "none zlib gzip zstd");
}

static void read_area_cells(Decoder *decoder, const Node *data, const Node *node, MxRect area, MxTileCells *cells) {
    bool is_base64 = mxi_read_choice(decoder, data, "encoding", "csv base64");
    Compression compression = read_compression(decoder, data);
    if (decoder->failed) return;
    CellWriter writer = {.decoder = decoder, .node = node, .cells = cells, .area = area};
    if (is_blank(node->text)) {
        if (node == data && decoder->map->infinite) return;
    } else if (is_base64) {
        read_base64(&writer, compression);
    } else {
        read_csv(&writer);
    }
    if (writer.written != (int64_t)area.width * area.height || writer.byte_count != 0) {
        mxi_decoder_fail(decoder, node, "the data holds %d cells%s, but %dx%d are declared", writer.written,
                         writer.byte_count ? " and a part of one" : "", area.width, area.height);
    }
}

static void read_layer_cells(Decoder *decoder, const Node *layer, MxTileCells *cells) {
    const Node *data = mxi_node_child(layer, "data"), *chunk = mxi_node_child(data, "chunk");
    if (data && !chunk) read_area_cells(decoder, data, data, read_area(decoder, layer), cells);
    for (; chunk; chunk = mxi_node_next(chunk)) read_area_cells(decoder, data, chunk, read_area(decoder, chunk), cells);
}

// Expands a compressed layer without keeping it.
static void measure_layer(Decoder *decoder, const Node *layer, void *user) {
    (void)user;
    const Node *data = mxi_node_child(layer, "data");
    if (data && read_compression(decoder, data) != COMPRESSION_NONE) read_layer_cells(decoder, layer, NULL);
}

void mxi_decoder_check_cells(Decoder *decoder, const Node *map) {
    int64_t total = 0;
    visit_layers(decoder, map, count_cells, &total);
    if (total > MAX_UNMEASURED_CELLS) visit_layers(decoder, map, measure_layer, NULL);
}

void mxi_decode_cells(Decoder *decoder, const Node *node, MxTileLayer *layer) {
    if (decoder->failed) return;
    layer->cells = mxi_cells_create(&decoder->map->arena);
    decoder->failed = !layer->cells;
    read_layer_cells(decoder, node, layer->cells);
}
