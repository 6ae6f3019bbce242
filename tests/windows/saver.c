// Replaces a file in the working directory over and over, each time with a megabyte of one letter, until it is killed.
#include <manx/core.h>

#include <string.h>

int main(void) {
    static char data[1 << 20];
    for (int round = 0; round < 10000; round++) {
        memset(data, 'a' + round % 26, sizeof data);
        if (!mx_file_write("José Кот.save", mx_bytes(data, sizeof data))) return 1;
    }
    return 0;
}
