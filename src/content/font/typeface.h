// Typefaces that share one copy of their file.
#ifndef MANX_SRC_CONTENT_FONT_TYPEFACE_H
#define MANX_SRC_CONTENT_FONT_TYPEFACE_H

#include <manx/content/typeface.h>

#include "content/files/shared_file.h"

// As mx_typeface_create. It takes over the caller's hold on `file`, which may be NULL after a failure.
MxTypeface *mxi_typeface_create_shared(MxiSharedFile *file, const MxFontOptions *options);

#endif
