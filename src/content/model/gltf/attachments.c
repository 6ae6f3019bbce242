// The cameras and KHR_lights_punctual lights that hang from nodes.
#include <manx/math/math_helper.h>

#include "content/model/gltf/reader.h"

#include <math.h>

static bool can_project(const MxModelCamera *camera) {
    if (!(camera->far_plane > camera->near_plane)) return false;
    if (camera->is_orthographic) return camera->width != 0 && camera->height != 0 && isfinite(camera->far_plane);
    return camera->field_of_view > 0 && camera->field_of_view < MX_PI && camera->near_plane > 0;
}

static MxModelCamera read_camera(MxiGltf *gltf, MxiGltfObject object, int bone) {
    static const char *const TYPES[] = {"perspective", "orthographic", NULL};
    int type = mxi_gltf_choice(gltf, object, "type", TYPES);
    MxiGltfObject lens = mxi_gltf_object(gltf, object, TYPES[type]);
    return (MxModelCamera){
        .name = mxi_gltf_name(gltf, object),
        .bone = bone,
        .is_orthographic = type == 1,
        .field_of_view = mxi_gltf_number(gltf, lens, "yfov", 0),
        .aspect_ratio = mxi_gltf_number(gltf, lens, "aspectRatio", 0),
        .width = 2 * mxi_gltf_number(gltf, lens, "xmag", 0),
        .height = 2 * mxi_gltf_number(gltf, lens, "ymag", 0),
        .near_plane = mxi_gltf_number(gltf, lens, "znear", 0),
        .far_plane = mxi_gltf_number(gltf, lens, "zfar", INFINITY),
    };
}

static MxModelLight read_light(MxiGltf *gltf, MxiGltfObject object, int bone) {
    static const char *const TYPES[] = {"directional", "point", "spot", NULL};
    MxiGltfObject spot = mxi_gltf_object(gltf, object, "spot");
    MxModelLight light = {
        .name = mxi_gltf_name(gltf, object),
        .bone = bone,
        .kind = (MxModelLightKind)mxi_gltf_choice(gltf, object, "type", TYPES),
        .color = MX_VEC3_ONE,
        .intensity = mxi_gltf_number(gltf, object, "intensity", 1),
        .range = mxi_gltf_number(gltf, object, "range", 0),
        .inner_cone_angle = mxi_gltf_number(gltf, spot, "innerConeAngle", 0),
        .outer_cone_angle = mxi_gltf_number(gltf, spot, "outerConeAngle", MX_PI / 4),
    };
    if (light.range <= 0) light.range = INFINITY;
    mxi_gltf_numbers(gltf, object, "color", &light.color, 3);
    return light;
}

bool mxi_gltf_read_cameras_and_lights(MxiGltf *gltf) {
    MxModelDesc *desc = &gltf->data->desc;
    MxModelCamera *cameras = NULL;
    MxModelLight *lights = NULL;
    for (int bone = 0; !gltf->failed && bone < desc->bone_count; bone++) {
        int index = gltf->bone_nodes[bone];
        if (index < 0 || !gltf->nodes[index].is_in_scene) continue;
        MxiGltfObject node = mxi_gltf_entry(gltf, MXI_GLTF_NODES, index);
        MxiGltfObject lamp = mxi_gltf_extension(gltf, node, "KHR_lights_punctual");
        int light = mxi_gltf_index(gltf, lamp, "light", MXI_GLTF_LIGHTS);
        if (light >= 0 && MXI_GLTF_APPEND(gltf, lights, desc->light_count)) {
            lights[desc->light_count - 1] = read_light(gltf, mxi_gltf_entry(gltf, MXI_GLTF_LIGHTS, light), bone);
        }
        MxiGltfObject object =
            mxi_gltf_entry(gltf, MXI_GLTF_CAMERAS, mxi_gltf_index(gltf, node, "camera", MXI_GLTF_CAMERAS));
        if (!object.json) continue;
        MxModelCamera camera = read_camera(gltf, object, bone);
        if (!can_project(&camera)) {
            mxi_gltf_warn(gltf, object, "its numbers make no projection, so it is dropped");
        } else if (MXI_GLTF_APPEND(gltf, cameras, desc->camera_count)) {
            cameras[desc->camera_count - 1] = camera;
        }
    }
    desc->cameras = mxi_gltf_keep(gltf, cameras, (size_t)desc->camera_count, sizeof *cameras);
    desc->lights = mxi_gltf_keep(gltf, lights, (size_t)desc->light_count, sizeof *lights);
    return !gltf->failed;
}
