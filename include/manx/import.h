// The import kit: models in the formats of modelling programs, through Assimp.
#ifndef MANX_IMPORT_H
#define MANX_IMPORT_H

#include <manx/import/model_import.h>

#endif
