// Keyboard, mouse, game pads, touch and text.
#ifndef MANX_INPUT_H
#define MANX_INPUT_H

#include <manx/input/action_map.h>
#include <manx/input/binding.h>
#include <manx/input/clipboard.h>
#include <manx/input/event.h>
#include <manx/input/game_pad.h>
#include <manx/input/input.h>
#include <manx/input/keyboard.h>
#include <manx/input/keys.h>
#include <manx/input/mouse.h>
#include <manx/input/text_input.h>
#include <manx/input/touch.h>

#endif
