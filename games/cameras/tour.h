// The six cameras, the cat that two of them follow, and what the controls do to them. It needs no graphics device.
#ifndef CAMERAS_TOUR_H
#define CAMERAS_TOUR_H

#include "scene.h"

#include <manx/camera.h>

// In the order of the number keys.
typedef enum Mode {
    MODE_WALK,
    MODE_FLY,
    MODE_ORBIT,
    MODE_ARC_BALL,
    MODE_FOLLOW,
    MODE_2D,
    MODE_COUNT,
} Mode;

typedef struct ModeText {
    const char *name, *controls;
} ModeText;

extern const ModeText MODE_TEXTS[MODE_COUNT];

typedef struct Tour {
    const Scene *scene;
    Mode mode;
    MxFirstPersonCamera walker, flyer;
    MxOrbitCamera orbit;
    MxArcBallCamera arc_ball;
    MxFollowCamera follow;
    MxCamera2D map;
    MxCharacter *visitor; // the body under the walking camera
    MxCharacter *cat;
    float cat_yaw, cat_stride; // radians
    float dragged;             // pixels since the left button went down
    const Prop *picked;        // or NULL
    MxVec3 picked_point;
} Tour;

// Sets up a zeroed tour. End it even after a failure, and before unloading the scene.
bool tour_begin(Tour *tour, const Scene *scene);
void tour_end(Tour *tour);

void tour_update(Tour *tour, const MxKeyboardState *keyboard, const MxMouseState *mouse, MxViewport viewport,
                 float seconds);

// Whether the current camera holds the mouse, and picks at the middle of the view.
bool tour_captures_mouse(const Tour *tour);

// What the current camera sees.
MxCameraView tour_view(const Tour *tour, MxViewport viewport);

// From the cat's model to the world.
MxMatrix tour_cat_transform(const Tour *tour);

#endif
