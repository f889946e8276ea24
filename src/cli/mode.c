/* Which mode the options ask for, and whether they go together. The option table decides. */
#include "cli/command.h"

bool refuse_pair(OptionId a, OptionId b) {
    return complain("--%s and --%s do not go together; leave one out", OPTIONS[a].name,
                    OPTIONS[b].name);
}

bool settle_mode(Command *command) {
    const char *const *const given = command->given;
    OptionId setter = OPTION_COUNT;
    uint8_t rank = 0;
    for (OptionId id = 0; id < OPTION_COUNT; ++id) {
        if (given[id] != NULL && OPTIONS[id].rank > rank) {
            setter = id;
            rank = OPTIONS[id].rank;
        }
    }
    command->mode = rank > 0 ? OPTIONS[setter].sets : MODE_COUNT;
    for (OptionId id = 0; id < OPTION_COUNT; ++id) {
        if (given[id] != NULL && (OPTIONS[id].modes & command->mode) == 0) {
            return rank > 0 ? refuse_pair(setter, id)
                            : complain("--%s does nothing alone; add --%s", OPTIONS[id].name,
                                       OPTIONS[id].serves);
        }
    }
    for (OptionId id = 0; id < OPTION_COUNT; ++id) {
        for (OptionId other = 0; given[id] != NULL && other < OPTION_COUNT; ++other) {
            if (given[other] != NULL && (OPTIONS[id].excludes & WITH(other)) != 0) {
                return refuse_pair(id, other);
            }
        }
    }
    return true;
}
