// A look inside a snapshot, for comparing two.
#ifndef MANX_SRC_CORE_SNAPSHOT_FIELDS_H
#define MANX_SRC_CORE_SNAPSHOT_FIELDS_H

#include <manx/core/bytes.h>
#include <manx/core/snapshot.h>

// The name of a field, and its bytes if they are to be compared; NULL after the last.
const char *mxi_snapshot_field_at(const MxSnapshot *snapshot, int index, MxBytes *bytes);

#endif
