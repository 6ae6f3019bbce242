// Language tags. Letter case does not matter, and nor does gettext's underscore for a hyphen.
#include "content/strings/table.h"

static char folded(char c) {
    return (char)(c == '_' || c == '@' ? '-' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool mxi_is_language_tag(MxText tag) {
    size_t letters = 0;
    while (letters < tag.size && folded(tag.data[letters]) >= 'a' && folded(tag.data[letters]) <= 'z') letters++;
    return (letters == 2 || letters == 3) && (letters == tag.size || folded(tag.data[letters]) == '-');
}

static bool ends_subtag(MxText tag, size_t at) {
    return at == tag.size || folded(tag.data[at]) == '-';
}

// Each subtag in common counts double, and one more is given for having no others.
int mxi_language_fitness(MxText offered, MxText wanted) {
    int fitness = 0;
    for (size_t i = 0; i < offered.size && i < wanted.size && folded(offered.data[i]) == folded(wanted.data[i]); i++) {
        if (ends_subtag(offered, i + 1) && ends_subtag(wanted, i + 1)) fitness += i + 1 == offered.size ? 3 : 2;
    }
    return fitness;
}
