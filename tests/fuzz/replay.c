/* Runs a fuzz target on the files that it is given, for builds without libFuzzer. */
#include "fuzz.h"

#include <stdio.h>

int main(int argc, char **argv) {
    static uint8_t data[1 << 16];
    for (int i = 1; i < argc; ++i) {
        FILE *const file = fopen(argv[i], "rb");
        require(file != NULL);
        const size_t size = fread(data, 1, sizeof data, file);
        require(feof(file) != 0 && fclose(file) == 0);
        LLVMFuzzerTestOneInput(data, size);
    }
    return argc > 1 ? 0 : 1;
}
