// Loading assets by name, with no build step: the content manager, XNB, images, fonts, effects, models and sound.
#ifndef MANX_CONTENT_H
#define MANX_CONTENT_H

#include <manx/content/archive.h>
#include <manx/content/asset_type.h>
#include <manx/content/content_manager.h>
#include <manx/content/content_project.h>
#include <manx/content/data_type.h>
#include <manx/content/effect_asset.h>
#include <manx/content/font_asset.h>
#include <manx/content/font_data.h>
#include <manx/content/gif.h>
#include <manx/content/hash.h>
#include <manx/content/image.h>
#include <manx/content/image_draw.h>
#include <manx/content/image_edit.h>
#include <manx/content/json.h>
#include <manx/content/model_asset.h>
#include <manx/content/sound_asset.h>
#include <manx/content/string_table.h>
#include <manx/content/texture_asset.h>
#include <manx/content/typeface.h>
#include <manx/content/xml.h>
#include <manx/content/xml_content.h>
#include <manx/content/xml_tree.h>
#include <manx/content/xnb.h>
#include <manx/content/xnb_reader.h>

#endif
