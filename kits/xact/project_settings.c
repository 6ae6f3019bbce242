// A project's "Global Settings".
#include "project.h"

static void read_category(Xap *xap, const Node *node, Category *category) {
    const Node *parent = mxi_xap_find(node, "Category Entry");
    category->name = mxi_xap_text(node, "Name");
    category->volume = mxi_xap_number(xap, node, "Volume");
    category->limit = mxi_xap_limit(xap, node);
    category->parent = NONE;
    if (*mxi_xap_text(parent, "Name"))
        mxi_xap_resolve(xap, parent, "Name", node->parent, "Category", &category->parent);
}

static void read_variable(Xap *xap, const Node *node, Variable *variable) {
    variable->name = mxi_xap_text(node, "Name");
    variable->is_public = mxi_xap_int(xap, node, "Public");
    variable->is_read_only = mxi_xap_int(xap, node, "Read Only");
    variable->is_per_cue = !mxi_xap_int(xap, node, "Global");
    variable->initial = mxi_xap_number(xap, node, "Initial Value");
    variable->min = mxi_xap_number(xap, node, "Min");
    variable->max = mxi_xap_number(xap, node, "Max");
}

static void read_curve(Xap *xap, const Node *node, const Node *global, Curve *curve) {
    mxi_xap_resolve(xap, mxi_xap_find(node, "Variable Entry"), "Name", global, "Variable", &curve->variable);
    const Node *setting = mxi_xap_find(node, "Effect Parameter Entry");
    curve->parameter = mxi_xap_int(xap, node, "Property");
    if (setting) {
        mxi_xap_resolve(xap, setting, "Parameter Name", mxi_xap_find(global, "Effect"), "Effect Parameter",
                        &curve->parameter);
        curve->parameter += PARAMETER_COUNT;
    }
    curve->points = mxi_xap_items(xap, mxi_xap_count(node, "RPC Point"), sizeof(CurvePoint));
    if (!curve->points) return;
    XAP_EACH (entry, node, "RPC Point") {
        CurvePoint *point = &curve->points[curve->point_count++];
        point->x = mxi_xap_number(xap, entry, "X");
        point->y = mxi_xap_number(xap, entry, "Y");
        point->shape = mxi_xap_int(xap, entry, "Curve");
    }
}

bool mxi_xap_read_settings(Xap *xap, Settings *settings) {
    const Node *global = mxi_xap_find(xap->root, "Global Settings");
    int curve_count = 0, setting_count = 0;
    XAP_EACH (preset, global, "RPC") curve_count += mxi_xap_count(preset, "RPC Curve");
    settings->categories = mxi_xap_items(xap, mxi_xap_count(global, "Category"), sizeof(Category));
    settings->variables = mxi_xap_items(xap, mxi_xap_count(global, "Variable"), sizeof(Variable));
    settings->curves = mxi_xap_items(xap, curve_count, sizeof(Curve));
    if (!settings->categories || !settings->variables || !settings->curves) return false;
    XAP_EACH (node, global, "Category") read_category(xap, node, &settings->categories[settings->category_count++]);
    XAP_EACH (node, global, "Variable") read_variable(xap, node, &settings->variables[settings->variable_count++]);
    XAP_EACH (preset, global, "RPC") {
        XAP_EACH (node, preset, "RPC Curve") {
            settings->curves[settings->curve_count].code = (uint32_t)settings->curve_count;
            read_curve(xap, node, global, &settings->curves[settings->curve_count++]);
        }
    }
    settings->preset_count = mxi_xap_count(global, "Effect");
    XAP_EACH (node, mxi_xap_find(global, "Effect"), "Effect Parameter") {
        if (setting_count < REVERB_SETTING_COUNT)
            settings->reverb[setting_count++] = mxi_xap_number(xap, node, "Value");
    }
    return !xap->failed && mxi_xact_check_settings(settings, xap->name);
}
