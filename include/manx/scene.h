// A 3D renderer with materials, lights, shadows and skies. Link manx::scene.
#ifndef MANX_SCENE_H
#define MANX_SCENE_H

#include <manx/scene/environment.h>
#include <manx/scene/light_baker.h>
#include <manx/scene/material.h>
#include <manx/scene/scene.h>
#include <manx/scene/shapes.h>
#include <manx/scene/sky.h>
#include <manx/scene/terrain.h>

#endif
