// The outline of a file of XNA's XML content.
// Advanced: for tools. Games read such files with data_type.h.
#ifndef MANX_CONTENT_XML_CONTENT_H
#define MANX_CONTENT_XML_CONTENT_H

#include <manx/content/xml_tree.h>

MX_BEGIN_DECLS

// The <Resource> or the <ExternalReference> elements of a file, in the order of their IDs, which all differ.
typedef struct MxXmlContentEntries {
    const MxXmlElement *const *elements;
    int count;
} MxXmlContentEntries;

typedef struct MxXmlContent {
    const MxXmlElement *root, *asset;
    const char *type; // the asset's, with namespace aliases expanded; "" if it names none
    MxXmlContentEntries resources, external_references;
} MxXmlContent;

// Reads the outline, which lasts as long as `arena`. `name` is for errors.
MX_API bool mx_xml_content_read(MxBytes file, const char *name, MxArena *arena, MxXmlContent *content);

MX_END_DECLS

#endif
