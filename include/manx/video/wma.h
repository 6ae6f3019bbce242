// Windows Media Audio, which XNA's songs and some XACT wave banks are in.
#ifndef MANX_VIDEO_WMA_H
#define MANX_VIDEO_WMA_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

// Lets sound effects, songs and wave banks be WMA or xWMA. Call it before any sound is loaded. FFmpeg is not looked for
// until such a file is opened.
MX_API bool mx_wma_enable(void);

// The seconds that such a file says it lasts, which may be more than it decodes to; 0 if it does not say. Errors begin
// with `name`.
// Advanced: for tools.
MX_API bool mx_wma_stated_duration(MxBytes file, const char *name, float *seconds);

MX_END_DECLS

#endif
