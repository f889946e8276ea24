#include "weighed/thin.h"

#include <float.h>
#include <string.h>

static Chance *chance_of(void *items, size_t size, uint32_t i) {
    return (void *)((char *)items + i * size);
}

/* The claim from which an item is kept for certain. */
static double sure_claim(void *items, size_t size, uint32_t count, uint32_t width) {
    double sure = DBL_MAX;
    for (uint32_t kept = 0, before = UINT32_MAX; kept != before;) {
        double rest = 0;
        before = kept;
        kept = 0;
        for (uint32_t i = 0; i < count; ++i) {
            const double claim = chance_of(items, size, i)->claim;
            kept += claim >= sure;
            rest += claim < sure ? claim : 0;
        }
        sure = kept < width && rest / (width - kept) < sure ? rest / (width - kept) : sure;
    }
    return sure;
}

/* Evenly spaced draws keep every region of the list in the sample. */
uint32_t nqi_thin_out(void *items, size_t size, uint32_t count, uint32_t width, Random *random) {
    const double sure = sure_claim(items, size, count, width);
    double draw = random_fraction(random);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && kept <= width; ++i) {
        Chance *const chance = chance_of(items, size, i);
        const double share = chance->claim < sure ? chance->claim / sure : 1;
        draw += share;
        if (draw >= 1) {
            draw -= 1;
            *chance = (Chance){chance->claim / share, chance->stands_for / share};
            memmove(chance_of(items, size, kept++), chance, size);
        }
    }
    return kept;
}
