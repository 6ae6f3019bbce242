// What the PNG and JPEG encoders share.
#ifndef MANX_SRC_GRAPHICS_RESOURCES_IMAGE_ENCODER_H
#define MANX_SRC_GRAPHICS_RESOURCES_IMAGE_ENCODER_H

#include <manx/graphics/image_encoder.h>

bool mxi_check_image_to_encode(const void *rgba, int width, int height);
bool mxi_write_and_free(const char *path, MxBytes bytes);

#endif
