/* strerror() is not safe on several threads, and its words depend on the locale. */
#include "platform/system.h"

#include <errno.h>
#include <stdio.h>

ErrorText nqi_error_text(int error) {
    static const struct {
        int number;
        const char *text;
    } TEXTS[] = {
        {ERANGE, "Numerical result out of range"},
#ifdef ENOSPC /* ISO C names none of these, but every system that has one has them all */
        {ENOENT, "No such file or directory"},
        {EACCES, "Permission denied"},
        {EPERM, "Operation not permitted"},
        {ENOSPC, "No space left on device"},
        {EFBIG, "File too large"},
        {EROFS, "Read-only file system"},
        {EISDIR, "Is a directory"},
        {ENOTDIR, "Not a directory"},
        {EIO, "Input/output error"},
        {EMFILE, "Too many open files"},
        {ENAMETOOLONG, "File name too long"},
#endif
#ifdef EDQUOT
        {EDQUOT, "Disk quota exceeded"},
#endif
    };
    ErrorText result;
    (void)snprintf(result.text, sizeof result.text, "system error %d", error);
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; ++i) {
        if (TEXTS[i].number == error) {
            (void)snprintf(result.text, sizeof result.text, "%s", TEXTS[i].text);
        }
    }
    return result;
}
